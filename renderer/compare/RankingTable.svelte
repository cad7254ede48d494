<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { TableBlock } from '../../core/blocks/block';
  import { DEFAULT_DIGITS } from '../../core/blocks/format';
  import { pageRows } from '../../core/blocks/page-table';
  import { tableMenu } from '../blocks/menus';
  import { modelMenu } from '../leaderboard/model-menu';
  import { type Live, live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { bestOf, order, sortBy, sorted } from './ranking.svelte';
  import Caption from '../blocks/Caption.svelte';
  import BestBadge from '../leaderboard/BestBadge.svelte';
  import RenameDialog from '../leaderboard/RenameDialog.svelte';
  import Menu from '../ui/Menu.svelte';

  interface Props {
    /** With every column, but only the cheapest figures. `stages` bring the rest. */
    table: TableBlock;
    stages: readonly Live<TableBlock[]>[];
    active: number;
    /** The ids of the verdicts' models, and of all the models. */
    favourites: readonly number[];
    ids: readonly number[];
  }

  const { table: cheap, stages, active, favourites, ids }: Props = $props();
  let renaming: number | undefined = $state();
  let explained: string | undefined = $state();

  const later = $derived(stages.flatMap(({ value = [] }) => value.flatMap(({ rows }) => rows)));
  const rows = $derived(
    sorted(
      cheap.rows.map((row) => Object.assign({}, ...later.filter(({ model }) => model === row.model), row)),
    ),
  );
  const list = live('modelList', () => ({}));
  const renamed = $derived(list.value?.models.find(({ id }) => id === renaming));
  const table = $derived({ ...cheap, rows });
  const cells = $derived(pageRows(table));
  const best = $derived(table.columns.map(({ key }) => bestOf(rows, key)));
  const stale = $derived(
    new Set(
      stages
        .flatMap(({ pending, value }) => (pending ? Object.keys(value?.[0]?.rows[0] ?? {}) : []))
        .filter((key) => !(key in cheap.rows[0])),
    ),
  );

  function onkeydown({ key }: KeyboardEvent, model: { id: number }): void {
    if (key === 'F2') renaming = model.id;
    if (key === 'Delete') void send('deleteModels', { ids: [model.id] });
  }
</script>

<div class="ranking">
  <Caption title={table.title} items={tableMenu(table, DEFAULT_DIGITS)} />
  <div class="scroller">
    <table aria-label={table.title} aria-busy={stages.some(({ pending }) => pending)}>
      <thead>
        <tr>
          {#each table.columns as { key, label, help } (key)}
            {const Arrow = $derived(order.isRising ? ArrowUp : ArrowDown)}
            <th
              scope="col"
              aria-sort={order.key !== key ? undefined : order.isRising ? 'ascending' : 'descending'}
            >
              <button
                title={help}
                onclick={() => sortBy(key)}
                onfocus={() => (explained = help && `${label}: ${help}`)}
                onblur={() => (explained = undefined)}
              >
                {label}{#if order.key === key}<Arrow size={12} />{/if}
              </button>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, i (row.model)}
          {const model = $derived({ id: Number(row.model), name: String(row.name) })}
          <tr class={{ active: model.id === active }}>
            <th scope="row">
              <div class="model">
                <button
                  class="name three-lines"
                  title={model.name}
                  aria-current={model.id === active}
                  onclick={() => send('selectModel', { id: model.id })}
                  ondblclick={() => (renaming = model.id)}
                  onkeydown={(event) => onkeydown(event, model)}
                >
                  {model.name}
                </button>
                {#if favourites.includes(model.id) && rows.length > 1}<BestBadge />{/if}
                <Menu
                  icon={Ellipsis}
                  label="Actions for {model.name}"
                  items={modelMenu(
                    model.id,
                    ids.filter((id) => id !== model.id),
                    () => (renaming = model.id),
                  )}
                />
              </div>
            </th>
            {#each table.columns.slice(1) as { key }, j (key)}
              <td
                class={{
                  best: row[key] === best[j + 1],
                  muted: !Number.isFinite(row[key]),
                  stale: stale.has(key),
                }}
              >
                {key in row ? cells[i][j + 1].text : '…'}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <p class="note muted">{table.note} The best of a complete column is in bold.</p>
  {#if explained}<p class="note muted">{explained}</p>{/if}
</div>
{#if renamed}<RenameDialog
    id={renamed.id}
    name={renamed.givenName}
    onclose={() => (renaming = undefined)}
  />{/if}

<style>
  .scroller {
    position: relative;
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-spacing: 0;
  }
  th,
  td {
    padding: 1px 0.5em;
    font-weight: 400;
    text-align: right;
  }
  td {
    white-space: nowrap;
  }
  tr {
    background: var(--surface);
  }
  thead th {
    padding-block: 0.3em;
    border-bottom: 1px solid var(--border-strong);
    color: var(--text-muted);
    vertical-align: bottom;
  }
  th button {
    font: inherit;
    text-align: inherit;
  }
  th button :global(svg) {
    display: inline;
    margin-left: 2px;
    vertical-align: -1px;
  }
  thead button:hover,
  th[aria-sort] {
    color: var(--text);
  }
  tr > :first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    padding-right: 0;
    background: inherit;
    text-align: left;
  }
  tbody tr:hover {
    background: var(--surface-sunken);
  }
  tbody tr.active {
    background: var(--accent-soft);
  }
  .model {
    display: flex;
    align-items: center;
    gap: 6px;
    width: max-content;
    min-width: 100%;
    max-width: 20vw;
  }
  .name {
    padding-block: 2px;
  }
  .model > :global(:last-child) {
    flex: none;
    margin-left: auto;
  }
  .best {
    font-weight: 650;
  }
  .stale {
    opacity: 0.45;
    transition: opacity 0s 0.2s;
  }
  .note {
    margin-top: 6px;
    font-size: 12px;
  }
</style>
