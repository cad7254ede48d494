<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import Result from '../blocks/Result.svelte';
  import WithModels from '../leaderboard/WithModels.svelte';
  import { live } from '../state/live.svelte';
  import { act, send } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const settings = live('validationSettings', () => ({}));
  const choose = (): Promise<void> => act('chooseNewData', {});
</script>

<WithModels text="Once there is one, test it here on a second file of rows that it has never seen.">
  {#if settings.value?.newData}
    <Card label="New data results">
      <Toolbar label="The second file">
        <span class="truncate muted">{settings.value.newData}</span>
        {#snippet end()}
          <Button onclick={choose}>Choose another file…</Button>
          <Button onclick={() => send('removeNewData', {})}>Remove</Button>
        {/snippet}
      </Toolbar>
      <Result id="new-data" />
    </Card>
  {:else if settings.value}
    <Card label="No new data">
      <EmptyState
        icon={FileInput}
        title="Test the models on new data"
        text="Choose a second file with the response and the predictors. Columns are matched by name, and no model is refitted."
      >
        <Button variant="primary" onclick={choose}>Choose a file…</Button>
      </EmptyState>
    </Card>
  {/if}
</WithModels>
