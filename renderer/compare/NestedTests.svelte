<script lang="ts">
  import Blocks from '../blocks/Blocks.svelte';
  import { Ahead } from '../state/ahead.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import Help from '../ui/Help.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const choice = live('nestedChoice', () => ({}));
  const tests = live('nestedTests', () => ({}));

  const ticked = new Ahead<readonly number[]>(choice, () => choice.value?.chosen ?? []);
  const chosen = $derived(ticked.value);

  function toggle(id: number, isOn: boolean): void {
    const nestedModels = isOn ? [...chosen, id] : chosen.filter((other) => other !== id);
    void send('changeInference', { nestedModels });
    ticked.value = nestedModels;
  }
</script>

{#if choice.value}
  {const { offered, most, model } = $derived(choice.value)}
  <Toolbar>
    <span class="caption">Models to test against each other</span>
    {#snippet end()}
      <Button disabled={model === undefined} onclick={() => model && send('addLadder', { model })}>
        Build the ladder
      </Button>
      <Help
        text="Adds nested models of the chosen model’s variables, from one quadratic up to a separate quadratic for each level of a factor, and tests each step."
      />
    {/snippet}
  </Toolbar>
  <div class="models" role="group" aria-label="Models to test against each other">
    {#each offered as { id, label } (id)}
      <Checkbox
        {label}
        checked={chosen.includes(id)}
        disabled={chosen.length >= most && !chosen.includes(id)}
        onchange={(isOn) => toggle(id, isOn)}
      />
    {/each}
  </div>
{/if}
<Answer of={tests}>
  {#snippet children(blocks)}
    {#if blocks.length}<Blocks {blocks} />{:else}
      <p class="muted">
        Choose two models or more of one response, or build the ladder, to see whether the larger ones fit
        clearly better.
      </p>
    {/if}
  {/snippet}
</Answer>

<style>
  .models {
    display: flex;
    flex-wrap: wrap;
    gap: 0 18px;
    max-height: 150px;
    margin: -8px -3px -3px;
    padding: 3px;
    overflow-y: auto;
  }
</style>
