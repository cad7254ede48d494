<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { addingItems } from '../report/adding.svelte';
  import { live } from '../state/live.svelte';
  import { act, send, trySend } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Card from '../ui/Card.svelte';
  import type { MenuItem } from '../ui/controls';
  import Menu from '../ui/Menu.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import RowPager from '../ui/RowPager.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import RowsTable from './RowsTable.svelte';

  const { model }: { model: number } = $props();
  let from = $state(0);
  let refusal = $state<string>();
  const sheet = live('predictionSheet', () => ({ model, from }));
  const count = $derived(sheet.value?.count ?? 0);

  const results: MenuItem[] = $derived([
    ...addingItems({
      title: 'Predictions',
      address: { result: 'predictions', model, type: 'table', block: 'predictions' },
    }),
    { label: 'Copy all for a spreadsheet', onSelect: () => act('copyPredictions', { model }) },
    { label: 'Save all…', onSelect: () => act('savePredictions', { model }) },
  ]);

  /** A paste outside any field adds rows at the end. */
  async function onpaste(event: ClipboardEvent): Promise<void> {
    const text = event.clipboardData?.getData('text/plain');
    if (event.defaultPrevented || !text?.trim() || document.activeElement?.matches(':read-write')) return;
    const first = count;
    refusal = (await trySend('enterPredictionCells', { text }))?.message;
    if (!refusal) from = first;
  }

  function clear(): void {
    refusal = undefined;
    if (count) void send('clearPredictionRows', {});
  }

  async function open(): Promise<void> {
    refusal = undefined;
    await act('chooseRowsToPredict', {});
    from = 0;
  }
</script>

<svelte:document {onpaste} />

<Card title="New rows">
  {#snippet actions()}
    <Toolbar>
      <Button onclick={() => act('paste', {})}>Paste</Button>
      <Button onclick={open}>Open file…</Button>
      <Button disabled={!count && !refusal} onclick={clear}>Clear</Button>
      <Menu label="Results" items={results} disabled={!count} align="end" />
    </Toolbar>
  {/snippet}
  <Answer of={sheet}>
    {#snippet children(page)}
      {#if page.headline}
        <Blocks blocks={[page.headline]} />
      {:else if !page.columns.length}
        <p class="muted">This model has no predictors, so every row gets the prediction below.</p>
      {:else if !count}
        <p class="muted">
          Type values below, paste rows from a spreadsheet, or open a file with the same column names.
        </p>
      {/if}
      {#if page.columns.length}<RowsTable {page} bind:refusal onadd={(row) => (from = row)} />{/if}
      {#if refusal}<Callout tone="error">{refusal}</Callout>{/if}
      {#if count > page.size}
        <Toolbar>
          <NumberField
            label="Go to row"
            value={page.from + 1}
            min={1}
            max={count}
            integer
            width="84px"
            onchange={(row) => (from = row - 1)}
          />
          {#snippet end()}
            <RowPager from={page.from} size={page.size} {count} onchange={(row) => (from = row)} />
          {/snippet}
        </Toolbar>
      {/if}
      {#if page.notices.length}<Blocks blocks={page.notices} />{/if}
      {#if page.method}<p class="muted">{page.method}</p>{/if}
    {/snippet}
  </Answer>
</Card>
