<script lang="ts">
  import { untrack } from 'svelte';
  import { trySend } from '../state/session.svelte';
  import FormDialog from '../ui/FormDialog.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { type AskedEnds, settingEnds } from './ends.svelte';

  const { target, now }: AskedEnds = $props();
  const ends = $state(untrack(() => now.map((each) => ({ ...each }))));
</script>

<FormDialog
  title="Set low and high"
  verb="Code"
  width="520px"
  onclose={() => (settingEnds.asked = undefined)}
  apply={() => trySend('setEnds', { ...target, ends })}
>
  {#each ends as each (each.column)}
    <Toolbar>
      <NumberField label="Low of {each.column}" bind:value={each.low} />
      <NumberField label="High of {each.column}" bind:value={each.high} />
    </Toolbar>
  {/each}
  <p class="muted">The model will use −1 at the low and +1 at the high. The data stays as it is.</p>
</FormDialog>
