<script lang="ts">
  import Result from '../blocks/Result.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
  import { live } from '../state/live.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import FoldSettings from './FoldSettings.svelte';

  const settings = live('validationSettings', () => ({}));
</script>

<WithModels
  text="Cross-validation predicts each fold of the rows from the others. To keep rows unseen from the start, seal a hold-out first."
>
  {#snippet otherwise()}
    {#if !settings.value?.holdOut}<Button onclick={() => show('Validate', 'Hold-out')}>
        Seal a hold-out
      </Button>{/if}
  {/snippet}
  {#if settings.value}<Card label="Folds"><FoldSettings settings={settings.value} /></Card>{/if}
  <Card label="Cross-validation results"><Result id="cross-validation" /></Card>
</WithModels>
