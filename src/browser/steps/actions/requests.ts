// A test's own requests to an API.

import { messageOf, ZibbyError } from "../../../base/errors";
import { resolveAddress } from "../../../model/address";
import { literal } from "../../../model/code";
import type { Performed } from "../../../model/performed";
import type { StepOf } from "../../../model/step";
import { describePart, sendsCookies } from "../../../model/steps/network";
import { failed, final } from "../../../model/unmet";
import {
  credentialsInBody,
  credentialsInHeader,
  credentialsInText,
  withoutCredentialFields,
} from "../../../sessions/credentials";
import { tieHttpLogin } from "../../http-login";
import { showResponse } from "../../network";
import type { ApiRequest } from "../../portable/api-client";
import type { Message } from "../../portable/part-of-message";
import { LARGEST_BODY } from "../../watch-credentials";
import type { Definition } from "../definition";
import {
  addressOf,
  bodyOf,
  filling,
  lastResponse,
  networkOf,
  partOf,
  plainly,
  printing,
  type Writer,
  withoutUnset,
} from "../network-values";
import type { StepDriver } from "../step-driver";
import { transcribe } from "../transcribe";

function requestOf<Text>(step: StepOf<"request">, performed: Performed, write: Writer<Text>): object {
  const { method, address, headers, login, body } = step;
  return withoutUnset({
    method,
    url: write(addressOf(address, performed)),
    headers: headers && Object.fromEntries(headers.map(({ name, value }) => [name, write(plainly(value))])),
    login: login && { user: write(plainly(login.user)), password: write(plainly(login.password)) },
    body: body && { as: body.as, text: write(bodyOf(body)) },
    hasCookies: sendsCookies(step) ? undefined : false,
  });
}

function hideCredentials({ headers, text }: Pick<Message, "headers" | "text">, { browsing }: StepDriver): void {
  const inHeaders = Object.entries(headers).flatMap(([name, value]) => credentialsInHeader({ name, value }));
  browsing.options.secrets?.addCredentials([...inHeaders, ...credentialsInBody(text.slice(0, LARGEST_BODY))]);
}

/** A page or a file would tell a reader little, and may hold tokens that nothing marks as such. */
function isData({ headers }: Pick<Message, "headers">): boolean {
  return /json|xml|text\/(plain|csv)|urlencoded/.test(headers["content-type"] ?? "");
}

function transcribeBody(label: string, body: string, driver: StepDriver): void {
  transcribe(label, withoutCredentialFields(body.slice(0, LARGEST_BODY)), driver);
}

export const request: Definition<"request"> = {
  async perform(step, driver) {
    const { browsing, context, history, performed } = driver;
    const network = networkOf(driver);
    performed.addressStart = resolveAddress(
      step.address.slice(0, 1),
      context.bases,
      driver.page.url(),
      context.variables.get,
    );
    const sent = requestOf(step, performed, filling(driver)) as ApiRequest;
    const { url, login, headers = {}, body } = sent;
    const basic = login && {
      authorization: `Basic ${Buffer.from(`${login.user}:${login.password}`).toString("base64")}`,
    };
    browsing.options.secrets?.addCredentials(credentialsInText(url));
    hideCredentials({ headers: { ...basic, ...headers }, text: body?.text ?? "" }, driver);
    if (body) transcribeBody("Request", body.text, driver);
    await tieHttpLogin(browsing.context, context.bases.active ?? url);
    browsing.options.onRequest?.(url);
    network.actionBeforeRequest = undefined;
    const response = await network.api.send(browsing.context, sent).catch((error) => {
      const hint = "Check that the app is running and that the address is right.";
      throw new ZibbyError(`Cannot send ${step.method} ${url}: ${messageOf(error)}`, hint);
    });
    hideCredentials(response, driver);
    transcribeBody(`Response, HTTP ${response.status}`, isData(response) ? response.text : "", driver);
    network.actionBeforeRequest = history.lastAction;
    // An open page may be told of what the request did.
    history.lastAction.at = Date.now();
  },
  print: (step, performed, printer) => [
    `await api.send(context, ${literal(requestOf(step, performed, printing(printer)))});`,
  ],
};

export const rememberResponse: Definition<"rememberResponse"> = {
  async perform(step, driver) {
    const response = lastResponse(driver);
    const value = networkOf(driver).api.read(partOf(step, filling(driver)));
    if (!value)
      throw final(failed(`The response has no value for ${describePart(step)}.`, { actual: showResponse(response) }));
    driver.context.variables.remember(step.as, value);
  },
  print(step, _, printer) {
    const part = literal(partOf(step, printing(printer)));
    const name = printer.remembered(step.as);
    return [`${name} = api.read(${part});`, `expect(${name}).toBeTruthy();`];
  },
};
