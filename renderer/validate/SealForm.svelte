<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import { counted, countText, listText } from '../../core/notice/phrases';
  import type { HoldOutRule } from '../../core/resample/hold-out';
  import type { ValidationView } from '../../core/views/validate';
  import { live } from '../state/live.svelte';
  import { trySend } from '../state/session.svelte';
  import { type Option, optionsOf } from '../ui/controls';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import Menu from '../ui/Menu.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const METHODS: { value: HoldOutRule['method']; label: string }[] = [
    { value: 'random', label: 'Random' },
    { value: 'stratified', label: 'Stratified' },
    { value: 'last', label: 'Last rows' },
    { value: 'column', label: 'By a column' },
  ];

  const { settings }: { settings: ValidationView } = $props();
  let method: HoldOutRule['method'] = $state('random');
  let percent = $state(20);
  let seed = $state(1);
  let column: string | undefined = $state();
  let levels: string[] = $state([]);
  let response: string | undefined = $state();
  let others: string[] = $state([]);
  let refusal: string | undefined = $state();

  const responses = $derived(
    settings.modelCount ? settings.responses : response === undefined ? [] : [response],
  );
  const hidden = $derived([...responses, ...others]);
  const columnOptions = (columns: ValidationView['columns']): Option<string>[] =>
    optionsOf(columns.map(({ name }) => name));

  const rule = $derived.by((): HoldOutRule | undefined => {
    const share = percent / 100;
    if (method === 'random') return { method, share, seed };
    if (method === 'last') return { method, share };
    if (column === undefined) return undefined;
    if (method === 'stratified') return { method, share, seed, column };
    return levels.length ? { method, column, levels } : undefined;
  });
  const values = live('columnValues', () =>
    method === 'column' && column !== undefined ? { column } : null,
  );
  const preview = live('holdOutPreview', () => (rule ? { rule, responses: hidden } : null));
  const missing = $derived(
    !responses.length
      ? 'Choose the response.'
      : rule
        ? undefined
        : column === undefined
          ? 'Choose a column.'
          : 'Tick the values to hold out.',
  );

  const otherItems = $derived(
    settings.columns
      .filter(({ name }) => !responses.includes(name))
      .map(({ name }) => ({
        label: name,
        checked: others.includes(name),
        onSelect: () =>
          (others = others.includes(name) ? others.filter((other) => other !== name) : [...others, name]),
      })),
  );

  let fields: HTMLFormElement;

  async function seal(): Promise<void> {
    if (rule && fields.reportValidity())
      refusal = (
        await trySend('sealHoldOut', {
          rule,
          responses: hidden,
          at: new Date().toISOString(),
        })
      )?.message;
  }
</script>

<p>
  Set some rows aside for one honest test. Until you open them, no fit, search, chart or summary sees them,
  and their responses are hidden in the grid.
</p>
{#if settings.modelCount}
  <Callout tone="info">
    The present models have seen these rows, and the report will say so. They will be fitted again without
    them, and
    {listText(responses, 4)} will be hidden there.
  </Callout>
{:else}
  <Toolbar>
    <Select
      label="Response to hide"
      bind:value={response}
      options={columnOptions(settings.columns.filter(({ kind }) => kind !== 'date'))}
    />
  </Toolbar>
{/if}
<Toolbar>
  <Menu label="Also hide" items={otherItems} />
  <span class="muted">
    {others.length
      ? listText(others, 5)
      : 'Copies of the response, such as its log, and saved residuals are hidden anyway.'}
  </span>
</Toolbar>
<form bind:this={fields} onsubmit={(event) => event.preventDefault()}>
  <Toolbar label="Rows to hold out">
    <Segmented label="How rows are chosen" bind:value={method} options={METHODS} />
    {#if method === 'stratified' || method === 'column'}
      <Select
        label="Column"
        value={column}
        options={columnOptions(settings.columns.filter(({ name }) => !responses.includes(name)))}
        onchange={(name) => ([column, levels, refusal] = [name, [], undefined])}
      />
    {/if}
    {#if method !== 'column'}<NumberField
        label="Percent"
        bind:value={percent}
        min={0.1}
        max={90}
        width="52px"
      />{/if}
    {#if method === 'random' || method === 'stratified'}
      <NumberField label="Seed" bind:value={seed} min={0} max={2 ** 32 - 1} integer />
    {/if}
  </Toolbar>
</form>
{#if values.value === null}
  <Callout tone="info">
    {column} has too many values to list. Add a computed column that marks the rows, such as a comparison, and choose
    that.
  </Callout>
{:else if values.value}
  <div class="values" role="group" aria-label="Values to hold out">
    {#each values.value as { value, count } (value)}
      <Checkbox
        label="{value || '(missing)'} ({countText(count)})"
        checked={levels.includes(value)}
        onchange={(isHeld) =>
          (levels = isHeld ? [...levels, value] : levels.filter((other) => other !== value))}
      />
    {/each}
  </div>
{/if}
{#if preview.problem || refusal}<Callout tone="error">{preview.problem?.message ?? refusal}</Callout>{/if}
<Toolbar>
  <Button variant="primary" icon={Lock} disabled={Boolean(missing ?? preview.problem)} onclick={seal}>
    Seal
  </Button>
  <span class="muted" role="status">
    {#if missing}
      {missing}
    {:else if preview.value}
      {counted(preview.value.held, 'row')} will be held out, leaving {countText(preview.value.left)} to fit to.
    {/if}
  </span>
</Toolbar>

<style>
  .values {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
    gap: 4px 12px;
    max-height: 200px;
    padding: 2px;
    overflow-y: auto;
  }
</style>
