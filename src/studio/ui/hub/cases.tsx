// A hub's stored cases, and the executions that are made of them.

import type { VNode } from "preact";
import { inBrowser } from "../../../model/browser-name";
import { client } from "../../client";
import type { CaseView, ExecutionView } from "../../hub-views";
import { date } from "../format";
import { Refused, Waiting } from "../parts/notices";
import { StatusIcon, StatusLabel } from "../parts/status";
import { type Column, Table } from "../parts/table";
import { to, useTitle } from "../route";
import { useLive } from "../use-live";
import { RecordList } from "./record-list";

function Case({ title, path, version, id }: CaseView): VNode {
  return (
    <>
      <strong>{title}</strong>
      <span class="aside">
        {path}, version {version}, {id}
      </span>
    </>
  );
}

export function CasesPage(): VNode {
  const columns: Column<CaseView>[] = [
    { title: "Case", cell: (one) => <Case {...one} /> },
    { title: "Pushed", class: "muted", cell: ({ pushedBy, pushedAt }) => `by ${pushedBy}, ${date(pushedAt)}` },
  ];
  return (
    <RecordList kind="cases" load={client.cases} columns={columns}>
      Store a spec with <code>zibby cases push</code>.
    </RecordList>
  );
}

const madeOf = ({ createdBy, createdAt }: ExecutionView): string => `by ${createdBy}, ${date(createdAt)}`;
const tallyOf = ({ cases }: ExecutionView): string =>
  `${cases.filter(({ status }) => status === "passed").length} of ${cases.length} passed`;

export function ExecutionsPage({ params }: { params: Record<string, string> }): VNode {
  const columns: Column<ExecutionView>[] = [
    { title: "Verdict", cell: ({ status }) => <StatusLabel status={status} /> },
    { title: "Execution", cell: ({ id, name }) => <a href={to.records("executions", id)}>{name}</a> },
    { title: "Cases", cell: tallyOf },
    { title: "Made", class: "muted", cell: madeOf },
  ];
  return (
    <RecordList kind="executions" params={params} load={client.executions} columns={columns}>
      An execution is a list of stored cases, with their results. See <code>zibby cases --help</code>.
    </RecordList>
  );
}

export function ExecutionPage({ id }: { id: string }): VNode {
  const { value: execution, refusal } = useLive(id, () => client.execution(id));
  useTitle(execution?.name ?? id);
  if (!execution) return <Waiting refusal={refusal} />;
  const columns: Column<ExecutionView["cases"][number]>[] = [
    { title: "Verdict", cell: ({ status }) => <StatusLabel status={status} /> },
    { title: "Case", cell: (one) => <Case {...one} /> },
    {
      title: "Results",
      cell: ({ tests }) =>
        tests.map(({ status, title, browser, sessionId }) => (
          <div key={sessionId}>
            <StatusIcon status={status} /> <a href={to.session(sessionId)}>{inBrowser(title, browser)}</a>
          </div>
        )),
    },
  ];
  return (
    <div class="page">
      <div class="heading">
        <StatusLabel status={execution.status} />
        <h1>{execution.name}</h1>
      </div>
      <ul class="facts">
        <li>{tallyOf(execution)}</li>
        <li>made {madeOf(execution)}</li>
        <li>{id}</li>
      </ul>
      <Refused refusal={refusal} />
      <div class="records">
        <Table label="Cases" columns={columns} rows={execution.cases} />
      </div>
    </div>
  );
}
