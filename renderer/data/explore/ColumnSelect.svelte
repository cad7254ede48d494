<script lang="ts">
  import type { Slot } from '../../../core/project/explore/settings';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import Select from '../../ui/Select.svelte';

  interface Props {
    label: string;
    hideLabel?: boolean;
    columns: readonly ColumnOutline[];
    chosen: Slot | undefined;
    onchange: (chosen: Slot | undefined) => void;
  }

  const { label, hideLabel, columns, chosen, onchange }: Props = $props();
  const options = $derived([
    { value: undefined, label: 'None' },
    ...columns.map(({ name }) => ({ value: name as string | undefined, label: name })),
  ]);
</script>

<Select
  {label}
  {hideLabel}
  {options}
  value={chosen?.column}
  onchange={(column) => onchange(column === undefined ? undefined : { column })}
/>
