<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { quoteName } from '../../../core/formula/print';
  import { counted } from '../../../core/notice/phrases';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import type { Problem } from '../../../electron/api';
  import { live } from '../../state/live.svelte';
  import { trySend } from '../../state/session.svelte';
  import Button from '../../ui/Button.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import type { Sheet } from '../sheet.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';

  /** The caret, or what was selected, goes to the underscore. */
  const FUNCTIONS = [
    'log(_)',
    'log10(_)',
    'sqrt(_)',
    'exp(_)',
    'abs(_)',
    'sin(_)',
    'cos(_)',
    'pi',
    'round(_, 0)',
    'pmin(_, 0)',
    'pmax(_, 0)',
    'is.na(_)',
    'ifelse(_, 1, 0)',
    'year(_)',
    'quarter(_)',
    'month(_)',
    'weekday(_)',
    'lag(_, 1)',
    'diff(_, 1)',
  ];
  const SUMMARIES = ['mean', 'sd', 'min', 'max', 'sum', 'rank'];
  const WHOLE_COLUMN = [
    { value: 'cut(_, 4)', label: 'cut into equal widths' },
    { value: 'cut(_, c(-Inf, 0, 10, Inf))', label: 'cut at breaks' },
    ...SUMMARIES.map((name) => ({ value: `${name}(_)`, label: name })),
    ...SUMMARIES.map((name) => ({ value: `${name}(_, by = )`, label: `${name} by group` })),
  ];
  const OPERATORS = ['+', '-', '*', '/', '^', '<', '>', '==', '&', '|'];

  const { sheet, column, onclose }: { sheet: Sheet; column?: ColumnOutline; onclose: () => void } = $props();
  const id = $props.id();
  let name = $state(untrack(() => column?.name ?? ''));
  let formula = $state(untrack(() => column?.formula ?? ''));
  const suggested = $derived(
    formula
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '')
      .slice(0, 30),
  );
  const preview = live('previewColumn', () =>
    formula.trim() ? { name: '', formula, column: column?.name } : null,
  );
  const others = $derived(sheet.outline.columns.filter((other) => other.name !== column?.name));

  async function insert(before: string, after?: string): Promise<void> {
    const field = document.querySelector<HTMLInputElement>(`input[name="${id}"]`);
    const [start, end] = [field?.selectionStart ?? 0, field?.selectionEnd ?? 0];
    const head = formula.slice(0, start) + before + (after === undefined ? '' : formula.slice(start, end));
    formula = head + (after ?? '') + formula.slice(end);
    await tick();
    field?.focus();
    field?.setSelectionRange(head.length, head.length);
  }

  async function apply(): Promise<Problem | undefined> {
    const place = sheet.outline.columns.length;
    const problem = await trySend('defineColumn', {
      name: name.trim() || suggested,
      formula,
      column: column?.name,
    });
    if (!problem && !column) sheet.goTo({ row: sheet.head.row, column: place }, { focus: false });
    return problem;
  }
</script>

<FormDialog
  title={column ? `Formula of ${column.name}` : 'Computed column'}
  verb={column ? 'Apply' : 'Add column'}
  width="560px"
  {apply}
  {onclose}
>
  <TextField
    label="Formula"
    name={id}
    placeholder="price / area"
    style="font-family: var(--font-mono)"
    bind:value={formula}
  />
  <Toolbar label="Insert">
    <Select
      label="Insert a column"
      hideLabel
      placeholder="Column…"
      value=""
      options={others.map(({ name }) => ({ value: name, label: name.slice(0, 40) }))}
      onchange={(chosen) => insert(quoteName(chosen))}
    />
    <Select
      label="Insert a function"
      hideLabel
      placeholder="Function…"
      value=""
      options={FUNCTIONS.map((value) => ({ value, label: value.split('(')[0] }))}
      onchange={(chosen) => insert(...(chosen.split('_') as [string, string]))}
    />
    <Select
      label="Insert a summary of a column"
      hideLabel
      placeholder="Mean, rank, cut…"
      value=""
      options={WHOLE_COLUMN}
      onchange={(chosen) => insert(...(chosen.split('_') as [string, string]))}
    />
    <span>
      {#each OPERATORS as operator (operator)}
        <Button variant="quiet" onclick={() => insert(` ${operator} `)}>{operator}</Button>
      {/each}
    </span>
  </Toolbar>
  <p class={['preview', { problem: preview.problem }]} role="status">
    {#if preview.problem}
      {preview.problem.message}
    {:else if preview.value}
      {const { first, hasMore, missing, outside, isSummary } = $derived(preview.value)}
      {first.join(', ')}{hasMore ? ', …' : ''}
      {#if missing}<br />Missing or undefined in {counted(missing, 'row')}.{/if}
      {#if outside}<br />{counted(outside.count, 'value')}
        {outside.count === 1 ? 'lies' : 'lie'} outside the breaks. {outside.isOnEnd
          ? 'Add include.lowest = TRUE to keep those on the outer break.'
          : 'Use -Inf and Inf as the outer breaks to keep every value.'}{/if}
      {#if isSummary}<br />Taken over every row with a value, also excluded and filtered ones, but never the
        hold-out.{/if}
    {:else}
      Such as log(price), weight / height^2, x - mean(x, by = group), cut(age, 4) or ifelse(age >= 65,
      "senior", "other"). It stays up to date as you edit.
    {/if}
  </p>
  <TextField label="Name" placeholder={suggested} bind:value={name} />
</FormDialog>

<style>
  .preview {
    min-height: 54px;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }
  .problem {
    color: var(--error-text);
  }
</style>
