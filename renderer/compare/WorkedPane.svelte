<script lang="ts">
  import { send } from '../state/session.svelte';
  import Card from '../ui/Card.svelte';
  import Select from '../ui/Select.svelte';
  import Result from './Result.svelte';
  import WithModels from './WithModels.svelte';
</script>

<WithModels text="This pane works through a model’s comparable R², row by row.">
  {#snippet children(models, active)}
    <Card title="How comparable R² arises">
      {#snippet actions()}
        <Select
          label="Model"
          value={active}
          options={models.map(({ id, name }) => ({ value: id, label: name }))}
          onchange={(id) => send('selectModel', { id })}
        />
      {/snippet}
      <Result name="workedRSquared" args={{ model: active }} />
    </Card>
  {/snippet}
</WithModels>
