<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import Button from '../ui/Button.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Select from '../ui/Select.svelte';
  import TextField from '../ui/TextField.svelte';
  import { freshFactor, LETTERS, type TypedFactor } from './typed-factors';

  const TYPES = [
    { value: false, label: 'Numeric' },
    { value: true, label: 'Text' },
  ];

  let { factors = $bindable(), isGeneral }: { factors: TypedFactor[]; isGeneral: boolean } = $props();
</script>

<div class={['rows', { isGeneral }]} role="group" aria-label="Factors">
  {#each ['Factor', 'Type', ...(isGeneral ? ['Levels, with commas between'] : ['Low', 'High']), ''] as head (head)}
    <span class="muted" aria-hidden="true">{head}</span>
  {/each}
  {#each factors as factor, k (factor)}
    <TextField hideLabel label="Name of factor {k + 1}" bind:value={factor.name} />
    <Select hideLabel label="Type of factor {k + 1}" options={TYPES} bind:value={factor.isText} />
    {#if isGeneral}
      <TextField hideLabel label="Levels of factor {k + 1}" bind:value={factor.levels} />
    {:else}
      <TextField hideLabel label="Low of factor {k + 1}" bind:value={factor.low} />
      <TextField hideLabel label="High of factor {k + 1}" bind:value={factor.high} />
    {/if}
    <IconButton
      icon={X}
      label="Remove factor {k + 1}"
      disabled={factors.length <= 2}
      onclick={() => factors.splice(k, 1)}
    />
  {/each}
</div>
<div>
  <Button
    icon={Plus}
    disabled={factors.length >= LETTERS.length}
    onclick={() => factors.push(freshFactor(factors))}
  >
    Add a factor
  </Button>
</div>

<style>
  .rows {
    display: grid;
    grid-template-columns: minmax(0, 3fr) auto repeat(2, minmax(0, 2fr)) auto;
    align-items: center;
    gap: 4px 6px;
  }
  .isGeneral {
    grid-template-columns: minmax(0, 3fr) auto minmax(0, 4fr) auto;
  }
</style>
