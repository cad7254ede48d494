<script lang="ts">
  import Select from '../../ui/Select.svelte';

  type Props = { label: string; names: readonly string[]; value?: string; onchange: (name: string) => void };
  const { label, names, value = '', onchange }: Props = $props();
</script>

<Select {label} {value} {onchange} options={names.map((name) => ({ value: name, label: name }))} />
