<script lang="ts">
  import Result from '../compare/Result.svelte';
  import WithModels from '../compare/WithModels.svelte';
  import { live } from '../state/live.svelte';
  import Card from '../ui/Card.svelte';
  import FoldSettings from './FoldSettings.svelte';

  const settings = live('validationSettings', () => ({}));
</script>

<WithModels
  text="Cross-validation predicts each fold of the rows from the others. To keep rows unseen from the start, seal a hold-out first."
>
  {#if settings.value}<Card label="Folds"><FoldSettings settings={settings.value} /></Card>{/if}
  <Card label="Cross-validation results"><Result name="crossValidation" args={{}} /></Card>
</WithModels>
