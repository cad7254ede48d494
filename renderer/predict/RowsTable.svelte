<!-- A page of rows to predict: fields on the left, results on the right, and a blank row at the end for the next one. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-exclamation-point';
  import X from '@lucide/svelte/icons/x';
  import type { PredictedRow } from '../../core/views/predict';
  import type { QueryResult } from '../../core/views/queries';
  import ColumnLabel from '../blocks/ColumnLabel.svelte';
  import { send, trySend } from '../state/session.svelte';
  import { type Option, optionsOf } from '../ui/controls';
  import Help from '../ui/Help.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Select from '../ui/Select.svelte';

  interface Props {
    page: QueryResult<'predictionSheet'>;
    /** Why an entry was not taken. */
    refusal?: string;
    onadd: (row: number) => void;
  }

  let { page, refusal = $bindable(), onadd }: Props = $props();
  const names = $derived(page.columns.map(({ name }) => name));
  /** While the user types, there is a blank row to move on to before the engine has answered. */
  let typedRows = $state(0);
  const blanks = $derived(
    Array.from({ length: 1 + Math.max(0, typedRows - page.count) }, (_, k): PredictedRow => {
      return {
        row: page.count + k,
        cells: names.map(() => ''),
        figures: page.figureColumns.map(() => ''),
        note: '',
      };
    }),
  );
  const rows = $derived(page.from + page.size >= page.count ? [...page.rows, ...blanks] : page.rows);
  /** The interval then stands under the prediction, since a column of its own might be scrolled out of sight. */
  const isWide = $derived(names.length > 4);
  const isBelow = (k: number): boolean => isWide && k === 1 && Boolean(page.figureColumns[k]?.to);
  let body: HTMLElement;
  let refusedCell: string | undefined;

  /** Says whether the text was taken. */
  async function enter(row: number, at: number, text: string, isTyped: boolean): Promise<boolean> {
    const problem = await trySend('enterPredictionCells', { row, columns: names.slice(at), text, isTyped });
    // Someone who types on without looking must still learn of a value that was refused.
    if (problem || !isTyped || !refusedCell || refusedCell === `${row},${at}`) {
      refusal = problem?.message;
      refusedCell = problem && isTyped ? `${row},${at}` : undefined;
    }
    if (problem) typedRows = 0;
    if (!problem && row >= page.from + page.size) onadd(row);
    return !problem;
  }

  async function type(field: HTMLInputElement, { row, cells }: PredictedRow, at: number): Promise<void> {
    if (!(await enter(row, at, field.value, true))) field.value = cells[at];
  }

  /** The rows on show are out of place until the next page comes, so a second click would delete another. */
  let removedFrom: typeof page | undefined;

  async function remove(row: number): Promise<void> {
    if (removedFrom === page) return;
    removedFrom = page;
    refusal = undefined;
    if (!(await send('deletePredictionRow', { row }))) removedFrom = undefined;
  }

  function paste(event: ClipboardEvent, row: number, at: number): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (event.target instanceof HTMLInputElement && !/[\t\n]/.test(text)) return;
    event.preventDefault();
    if (text.trim()) void enter(row, at, text, false);
  }

  function move(event: KeyboardEvent, line: number, at: number): void {
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && body.children[line + step]?.children[at + 1].querySelector('input');
    if (!next) return;
    event.preventDefault();
    next.select();
  }

  /** A level that the model does not know is still shown. */
  const optionsFor = (levels: readonly string[], text: string): Option<string>[] =>
    optionsOf(text && !levels.includes(text) ? [...levels, text] : levels);
</script>

<div class="scroller">
  <table class={{ wide: isWide }} aria-label="Rows to predict">
    <thead>
      <tr>
        <th scope="col" class="number">Row</th>
        {#each names as name (name)}<th scope="col" class="entry">
            <div title={name}>{name}</div>
          </th>{/each}
        {#each page.figureColumns as column, k (k)}
          {#if !isBelow(k)}
            <th scope="col" class={['figure', { first: !k }]}>
              <ColumnLabel {column} paper={false} />
              {#if isBelow(k + 1)}<div class="interval">
                  <ColumnLabel column={page.figureColumns[k + 1]} paper={false} />
                </div>{/if}
            </th>{/if}
        {/each}
        <th scope="col" class="tools"><span class="visually-hidden">Notes</span></th>
      </tr>
    </thead>
    <tbody
      bind:this={body}
      onfocusout={({ relatedTarget }) => body.contains(relatedTarget as Node) || (typedRows = 0)}
    >
      {#each rows as item, line (item.row)}
        {const { row, cells, figures, note } = $derived(item)}
        <tr class={{ flagged: note }}>
          <th scope="row" class="number">{row < page.count ? row + 1 : 'New'}</th>
          {#each page.columns as { name, levels }, at (name)}
            {const label = $derived(`${name} in row ${row + 1}`)}
            <td class="entry" onpaste={(event) => paste(event, row, at)}>
              {#if levels}
                <Select
                  {label}
                  hideLabel
                  value={cells[at]}
                  options={optionsFor(levels, cells[at])}
                  onchange={(level) => enter(row, at, level, true)}
                />
              {:else}
                <input
                  class="control"
                  aria-label={label}
                  spellcheck="false"
                  value={cells[at]}
                  oninput={() => (typedRows = Math.max(typedRows, row + 1))}
                  onchange={(event) => type(event.currentTarget, item, at)}
                  onkeydown={(event) => move(event, line, at)}
                />
              {/if}
            </td>
          {/each}
          {#each figures as text, k (k)}
            {#if !isBelow(k)}<td class={['figure', { first: !k, muted: text === 'n/a' }]}>
                {text}
                {#if isBelow(k + 1) && text !== 'n/a'}<div class="interval muted">{figures[k + 1]}</div>{/if}
              </td>{/if}
          {/each}
          <td class="tools">
            <div>
              {#if note}
                <Help text="{note}.">
                  <TriangleAlert size={14} /><span class="visually-hidden">{note}</span>
                </Help>
              {/if}
              {#if row < page.count}
                <IconButton small icon={X} label="Delete row {row + 1}" onclick={() => remove(row)} />
              {/if}
            </div>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .scroller {
    position: relative;
    overflow-x: auto;
    --control-height: 26px;
  }
  table {
    width: 100%;
    border-spacing: 0;
  }
  tr {
    background: var(--surface);
  }
  th,
  td {
    padding: 3px 4px;
    background: inherit;
    text-align: left;
  }
  th {
    color: var(--text-muted);
    font-weight: 400;
  }
  thead th {
    border-bottom: 1px solid var(--border-strong);
    vertical-align: bottom;
  }
  .number {
    width: 1px;
    padding-right: 8px;
  }
  .entry {
    width: 96px;
  }
  /* A column is as wide as its longest date or level. */
  .entry :global(.control) {
    min-width: max(100%, 96px);
    field-sizing: content;
  }
  .entry :global(.field) {
    display: flex;
    width: max-content;
    min-width: 100%;
  }
  /* Tabular hyphens are as wide as digits, and would cut a date short. */
  .entry input {
    font-variant-numeric: normal;
  }
  .entry > div {
    width: max-content;
    max-width: 150px;
    overflow-wrap: anywhere;
  }
  .interval {
    font-size: 11px;
    font-weight: 400;
    line-height: 1.1;
  }
  th.figure {
    min-width: 104px;
    overflow-wrap: anywhere;
  }
  .wide .first {
    box-shadow: -1px 0 var(--border);
  }
  .figure {
    padding-left: 12px;
    text-align: right;
  }
  td.figure {
    white-space: nowrap;
  }
  td.first {
    font-weight: 600;
  }
  /* However many predictors scroll past, the prediction and its flag stay in sight. */
  .first,
  .tools {
    position: sticky;
    right: 54px;
  }
  .tools {
    right: 0;
    width: 54px;
  }
  .tools > div {
    display: flex;
    align-items: center;
    justify-content: end;
    gap: 4px;
    width: 46px;
  }
  .tools :global(.help) {
    display: flex;
    padding: 4px;
  }
  .tools :global(.help > .lucide) {
    color: var(--warning-text);
  }
  .flagged {
    background: var(--warning-surface);
  }
</style>
