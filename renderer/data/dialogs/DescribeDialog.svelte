<script lang="ts">
  import { untrack } from 'svelte';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import { trySend } from '../../state/session.svelte';
  import FormDialog from '../../ui/FormDialog.svelte';
  import TextField from '../../ui/TextField.svelte';

  const { column, onclose }: { column: ColumnOutline; onclose: () => void } = $props();
  let label = $state(untrack(() => column.label ?? ''));
  let unit = $state(untrack(() => column.unit ?? ''));
  const hasUnit = $derived(column.kind === 'numeric');
</script>

<FormDialog
  title="{hasUnit ? 'Label and unit' : 'Label'} of {column.name}"
  verb="Apply"
  apply={() => trySend('describeColumn', { column: column.name, label, unit })}
  {onclose}
>
  <TextField label="Label" placeholder={column.name} bind:value={label} />
  {#if hasUnit}<TextField label="Unit" placeholder="such as kg" width="10em" bind:value={unit} />{/if}
  <p class="muted">For tables, axes and sentences. Formulas keep the name {column.name}.</p>
</FormDialog>
