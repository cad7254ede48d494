<script lang="ts">
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import { ACTIVE_MODEL } from '../../core/project/active-model';
  import NextStep from '../experiment/NextStep.svelte';
  import { finder } from '../search/finder.svelte';
  import { send } from '../state/session.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Menu from '../ui/Menu.svelte';
  import { canRespond, dropTarget, type Variable } from './builder';
  import FormulaLine from './FormulaLine.svelte';

  const MOST_BUTTONS = 24;
  const { variables }: { variables: readonly Variable[] } = $props();
  const responses = $derived(variables.filter(canRespond).map(({ name }) => name));
  const respond = ([column]: string[]): void => void send('setResponse', { id: ACTIVE_MODEL, column });

  async function findBest(column: string): Promise<void> {
    if (await send('setResponse', { id: ACTIVE_MODEL, column })) await finder.start();
  }
</script>

<Card label="Model builder">
  <NextStep />
  {#if responses.length}
    <div {...dropTarget(respond)}>
      <EmptyState
        icon={ChartScatter}
        title="Choose the response"
        text="Which variable do you want to explain or predict?"
      >
        {#each responses.slice(0, MOST_BUTTONS) as name (name)}
          <Button onclick={() => respond([name])}><span class="truncate">{name}</span></Button>
        {/each}
        {#if responses.length > MOST_BUTTONS}
          <Menu
            label="More"
            items={responses
              .slice(MOST_BUTTONS)
              .map((name) => ({ label: name, onSelect: () => respond([name]) }))}
          />
        {/if}
      </EmptyState>
    </div>
    <div class="typed">
      <span class="muted">Or in one step</span>
      <div>
        <Menu
          label="Find the best model"
          variant="primary"
          items={responses.map((name) => ({ label: `for ${name}`, onSelect: () => findBest(name) }))}
        />
      </div>
      <span class="muted">Or type a formula</span>
      <div><FormulaLine formula="" /></div>
    </div>
  {:else}
    <EmptyState
      icon={ChartScatter}
      title="No column holds numbers yet"
      text="A model explains a column of numbers, or one with two values such as Yes and No. Enter some data, or change a column’s kind to numeric."
    >
      <Button variant="primary" onclick={() => show('Data')}>Go to the data</Button>
    </EmptyState>
  {/if}
</Card>

<style>
  .typed {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 14px;
  }
  .muted {
    line-height: var(--control-height);
  }
</style>
