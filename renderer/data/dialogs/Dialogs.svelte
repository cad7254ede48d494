<script lang="ts">
  import { tick } from 'svelte';
  import { listedTexts, readCount } from '../../../core/import/spelling/typed';
  import { countText } from '../../../core/notice/phrases';
  import type { Problem } from '../../../electron/api';
  import { session, trySend } from '../../state/session.svelte';
  import type { Sheet } from '../sheet.svelte';
  import ComputedDialog from './ComputedDialog.svelte';
  import DescribeDialog from './DescribeDialog.svelte';
  import FilterDialog from './FilterDialog.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import LevelsDialog from './LevelsDialog.svelte';
  import StackDialog from './StackDialog.svelte';
  import TextDialog from './TextDialog.svelte';

  const { sheet }: { sheet: Sheet } = $props();

  function onclose(): void {
    sheet.dialog = undefined;
    void tick().then(() => sheet.refocus());
  }

  async function goToRow(text: string): Promise<Problem | undefined> {
    const { rowCount } = sheet.outline;
    const row = readCount(text);
    if (!Number.isInteger(row) || row < 1 || row > rowCount)
      return { message: `Give a row from 1 to ${countText(rowCount)}.` };
    if (!(await sheet.showRow(row - 1))) return { message: `Row ${countText(row)} is hidden by a filter.` };
  }
</script>

{#each sheet.dialog ? [sheet.dialog] : [] as dialog (dialog)}
  {#if dialog.type === 'rename'}
    {const { name } = $derived(dialog.column)}
    <TextDialog
      title="Rename {name}"
      label="Name"
      verb="Rename"
      initial={name}
      help="Models and computed columns follow the new name."
      apply={(to) => trySend('renameColumn', { column: name, to })}
      {onclose}
    />
  {:else if dialog.type === 'describe'}
    <DescribeDialog column={dialog.column} {onclose} />
  {:else if dialog.type === 'name'}
    <TextDialog
      title="Add a column"
      label="Name"
      verb="Add"
      apply={(name) => trySend('insertColumn', { at: dialog.at, name })}
      {onclose}
    />
  {:else if dialog.type === 'missing'}
    {const { name, missingCodes } = $derived(dialog.column)}
    <TextDialog
      title="Missing codes of {name}"
      label="Codes"
      verb="Apply"
      initial={missingCodes.join('; ')}
      help="Values that mean “missing”, such as -99; 999. Remove a code and its cells get their value back."
      apply={(text) =>
        trySend('declareMissing', { column: name, codes: listedTexts(text, session.spelling) })}
      {onclose}
    />
  {:else if dialog.type === 'go to'}
    <TextDialog title="Go to row" label="Row" verb="Go" apply={goToRow} {onclose} />
  {:else if dialog.type === 'filter'}
    <FilterDialog
      column={dialog.column}
      filter={sheet.outline.filters.find(({ column }) => column === dialog.column.name)}
      {onclose}
    />
  {:else if dialog.type === 'levels'}
    <LevelsDialog column={dialog.column.name} {onclose} />
  {:else if dialog.type === 'stack'}
    <StackDialog {sheet} {onclose} />
  {:else if dialog.type === 'computed'}
    <ComputedDialog {sheet} column={dialog.column} {onclose} />
  {:else}
    <ImportDialog initial={sheet.outline.source?.settings ?? {}} {onclose} />
  {/if}
{/each}
