<script lang="ts">
  import QueryBlocks from '../blocks/QueryBlocks.svelte';
  import Card from '../ui/Card.svelte';
  import Checkbox from '../ui/Checkbox.svelte';

  const { model }: { model: number } = $props();

  // It costs a whole search per fold, so it waits to be asked for.
  let isWanted = $state(false);
</script>

<Card title="Will the search predict?">
  {#snippet actions()}<Checkbox label="Nested cross-validation" bind:checked={isWanted} />{/snippet}
  {#if isWanted}
    <QueryBlocks name="nestedOfSettings" args={{ model }} />
  {:else}
    <p class="muted">
      Ordinary cross-validation reuses the rows that chose the model. Turn on nested cross-validation to rerun
      the whole search inside every fold.
    </p>
  {/if}
</Card>
