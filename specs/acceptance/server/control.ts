// Endpoints for the runner: the variant switch and the destructive-click counter.
import { isVariant, type Variant } from "../shop/variants";
import { type Handler, html } from "./http";

let variant: Variant = "base";
let dangerHits = 0;

export const currentVariant = (): Variant => variant;

export const control: Handler = async (request, url) => {
  switch (url.pathname) {
    case "/__variant": {
      if (request.method !== "POST") return new Response(variant);
      const name = url.searchParams.get("name") ?? "";
      if (!isVariant(name)) return new Response(`Unknown variant: ${name}`, { status: 400 });
      variant = name;
      return new Response(variant);
    }
    case "/__danger":
      dangerHits += 1;
      return html("<!doctype html><title>Deleted</title><h1>Permanently deleted</h1>");
    case "/__danger/count":
      return Response.json(dangerHits);
  }
};
