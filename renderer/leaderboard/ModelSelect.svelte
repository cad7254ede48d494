<!-- Makes one of the models the chosen one. -->
<script lang="ts">
  import { send } from '../state/session.svelte';
  import Select from '../ui/Select.svelte';

  interface Props {
    label: string;
    models: readonly { id: number; label: string }[];
    value: number;
    onchange?: (id: number) => void;
  }

  const { label, models, value, onchange }: Props = $props();

  function choose(id: number): void {
    onchange?.(id);
    void send('selectModel', { id });
  }
</script>

<Select
  {label}
  {value}
  options={models.map((model) => ({ value: model.id, label: model.label }))}
  onchange={choose}
/>
