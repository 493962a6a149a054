// What memory has learned of the sites, as tables.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MemoryFigures } from "../../views";
import { ago, number, percent } from "../format";
import { Card } from "../parts/figures";
import { type Column, Table } from "../parts/table";

const FIRST_ROWS = 8;

type Rows<Name extends keyof MemoryFigures> = { rows: MemoryFigures[Name] };
type ListProps<Row> = { title: string; rows: Row[]; columns: Column<Row>[]; absence: string };

function List<Row>({ title, rows, columns, absence }: ListProps<Row>): VNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <Card title={title}>
      {rows.length === 0 ? (
        <p class="muted">{absence}</p>
      ) : (
        <Table label={title} columns={columns} rows={isWhole ? rows : rows.slice(0, FIRST_ROWS)} />
      )}
      {rows.length > FIRST_ROWS && (
        <button type="button" class="quiet" onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show fewer" : `Show ${rows.length - FIRST_ROWS} more`}
        </button>
      )}
    </Card>
  );
}

const PAGE: Column<{ domain: string; page: string }> = {
  title: "Page",
  cell: ({ domain, page }) => (
    <>
      <span class="muted">{domain}</span>
      {page}
    </>
  ),
};
const SEEN: Column<{ lastSeen: string }> = {
  title: "Last seen",
  class: "numeric muted",
  cell: ({ lastSeen }) => ago(lastSeen),
};

export function Selectors({ rows }: Rows<"selectors">): VNode {
  const columns: Column<(typeof rows)[number]>[] = [
    {
      title: "Element",
      cell: ({ target, selector }) => (
        <>
          {target} <code class="aside">{selector}</code>
        </>
      ),
    },
    PAGE,
    {
      title: "Stability",
      class: "numeric",
      cell: ({ stability }) => (
        <>
          <meter value={stability} low={0.7} high={0.95} optimum={1} aria-hidden="true" /> {percent(stability, 1)}
        </>
      ),
    },
    { title: "Worked", class: "numeric", cell: ({ successes }) => number(successes) },
    { title: "Failed", class: "numeric", cell: ({ failures }) => number(failures) },
    SEEN,
  ];
  return (
    <List
      title="Selector stability"
      rows={rows}
      columns={columns}
      absence="Selectors are learned as tests use elements."
    />
  );
}

export function Pages({ rows }: Rows<"pages">): VNode {
  const columns: Column<(typeof rows)[number]>[] = [
    PAGE,
    { title: "Elements", class: "numeric", cell: ({ elements }) => number(elements) },
    SEEN,
  ];
  return <List title="Pages" rows={rows} columns={columns} absence="Pages are learned as tests visit them." />;
}

export function Transitions({ rows }: Rows<"transitions">): VNode {
  const columns: Column<(typeof rows)[number]>[] = [
    {
      title: "Route",
      cell: ({ domain, from, to }) => (
        <>
          {from} → {to} <span class="aside">{domain}</span>
        </>
      ),
    },
    { title: "By", cell: ({ trigger }) => trigger },
    { title: "Times", class: "numeric", cell: ({ times }) => number(times) },
  ];
  return (
    <List title="Transitions" rows={rows} columns={columns} absence="No action has led from one page to another yet." />
  );
}

export function Insights({ rows }: Rows<"insights">): VNode {
  const columns: Column<(typeof rows)[number]>[] = [
    { title: "Category", cell: ({ category }) => <span class="tag">{category.replace("_", " ")}</span> },
    {
      title: "Insight",
      cell: ({ content, spec }) => (
        <>
          {content} <span class="aside">{spec}</span>
        </>
      ),
    },
    PAGE,
    SEEN,
  ];
  return (
    <List
      title="Insights"
      rows={rows}
      columns={columns}
      absence="An agent leaves a note here after it has worked on a test."
    />
  );
}
