<script lang="ts">
  import { untrack } from 'svelte';
  import { counted, countText } from '../../../core/notice/phrases';
  import type { Problem } from '../../../electron/api';
  import { trySend } from '../../state/session.svelte';
  import CheckList from '../../ui/CheckList.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';
  import TextField from '../../ui/TextField.svelte';
  import type { Sheet } from '../sheet.svelte';

  const { sheet, onclose }: { sheet: Sheet; onclose: () => void } = $props();
  const { columns: all, rowCount } = untrack(() => sheet.outline);
  const free = (name: string): string =>
    all.some((column) => column.name === name) ? free(`${name}_2`) : name;
  let columns = $state.raw(
    untrack(() => (sheet.columns.length > 1 ? sheet.columns.map(({ name }) => name) : [])),
  );
  let names = $state(free('variable'));
  let values = $state(free('value'));
  let id = $state(free('row_id'));

  async function apply(): Promise<Problem | undefined> {
    const problem = await trySend('stackColumns', { columns, names, values, id });
    if (!problem) sheet.goTo({ row: 0, column: 0 }, { focus: false });
    return problem;
  }
</script>

<FormDialog title="Stack columns" verb="Stack" width="500px" {apply} {onclose}>
  <p class="muted">
    Tick the columns that hold one measurement, such as before and after. The others are kept.
  </p>
  <CheckList
    label="Columns to stack"
    items={all.map(({ name, label }) => ({ name, label }))}
    chosen={columns}
    onchange={(chosen) => (columns = chosen)}
  />
  <div>
    <TextField label="Their names go in" width="200px" bind:value={names} />
    <TextField label="Their values go in" width="200px" bind:value={values} />
    <TextField label="The row’s id goes in" width="200px" bind:value={id} />
  </div>
  <p role="status">
    {columns.length > 1
      ? `${counted(rowCount, 'row')} will become ${countText(rowCount * columns.length)}.`
      : ''}
  </p>
</FormDialog>

<style>
  div {
    display: grid;
    justify-items: end;
    justify-content: start;
    gap: 6px;
  }
</style>
