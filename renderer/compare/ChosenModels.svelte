<!-- A card about some of the models, with a box to tick for each. -->
<script module lang="ts">
  import { SvelteMap } from 'svelte/reactivity';

  /** What the user has ticked or cleared, by project and model. Without that, the first few and the chosen one show. */
  const ticks = new SvelteMap<string, boolean>();
  const SHOWN_AT_FIRST = 6;
</script>

<script lang="ts">
  import { session } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import Checkbox from '../ui/Checkbox.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import Result from '../blocks/Result.svelte';

  interface Props {
    label: string;
    result: string;
    models: readonly { id: number; label: string }[];
    active: number;
  }

  const { label, result, models, active }: Props = $props();
  const keyOf = (id: number): string => `${session.state.project?.serial} ${id}`;
  const ids = $derived(
    models
      .filter(({ id }, k) => ticks.get(keyOf(id)) ?? (k < SHOWN_AT_FIRST || id === active))
      .map(({ id }) => id),
  );
  const isAll = $derived(ids.length === models.length);
</script>

<Card {label}>
  {#if models.length > 1 || !isAll}
    <Toolbar label="Models to show">
      {#each models as { id, label: text } (id)}
        <span class="choice" title={text}>
          <Checkbox
            label={text}
            checked={ids.includes(id)}
            onchange={(checked) => ticks.set(keyOf(id), checked)}
          />
        </span>
      {/each}
      <Button
        variant="link"
        onclick={() => {
          const tick = !isAll;
          for (const { id } of models) ticks.set(keyOf(id), tick);
        }}
      >
        {isAll ? 'Clear all' : 'Show all'}
      </Button>
    </Toolbar>
  {/if}
  {#if ids.length}
    <Result id={result} models={ids} />
  {:else}
    <p class="muted">Tick the models to show.</p>
  {/if}
</Card>

<style>
  .choice {
    display: grid;
    max-width: 240px;
    margin-right: 8px;
  }
  .choice > :global(*) {
    min-width: 0;
  }
</style>
