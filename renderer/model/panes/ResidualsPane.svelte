<script lang="ts" module>
  const VIEWS = ['Overview', 'By predictor', 'Influence', 'Added variables', 'Collinearity'] as const;
  /** Kept while the pane is closed. */
  let shown: (typeof VIEWS)[number] = $state('Overview');
</script>

<script lang="ts">
  import type { SavedValue } from '../../../core/project/checks/commands';
  import Blocks from '../../blocks/Blocks.svelte';
  import QueryBlocks from '../../blocks/QueryBlocks.svelte';
  import { live } from '../../state/live.svelte';
  import { send, session } from '../../state/session.svelte';
  import { type MenuItem, optionsOf } from '../../ui/controls';
  import Menu from '../../ui/Menu.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Toolbar from '../../ui/Toolbar.svelte';
  import ChartPages from './ChartPages.svelte';

  const { model }: { model: number } = $props();
  const exclusions = live('exclusions', () => ({}));

  const saving = (label: string, ...values: SavedValue[]): MenuItem => ({
    label,
    onSelect: async () => {
      if (await send('saveFitColumns', { id: model, values }))
        session.banner = { tone: 'info', text: `${label} were added after the last column of the data.` };
    },
  });

  const SAVES: MenuItem[] = [
    saving('Fitted values and residuals', 'fitted', 'residual'),
    'separator',
    saving('Fitted values', 'fitted'),
    saving('Residuals', 'residual'),
    saving('Predictions in the response’s own units', 'predicted'),
    saving('Studentized residuals', 'studentized'),
    saving('Leverages', 'leverage'),
    saving('Cook’s distances', 'cooks'),
  ];
</script>

<Toolbar>
  <Segmented label="Checks to show" bind:value={shown} options={optionsOf(VIEWS)} />
  {#snippet end()}<Menu label="Save as columns" items={SAVES} align="end" />{/snippet}
</Toolbar>
{#if exclusions.value?.length}<Blocks blocks={exclusions.value} />{/if}
{#if shown === 'Overview'}
  <QueryBlocks name="modelChecklist" args={{ model }} />
  <QueryBlocks name="modelResiduals" args={{ model }} />
{:else if shown === 'By predictor'}
  <ChartPages {model} of="predictors" />
{:else if shown === 'Influence'}
  <QueryBlocks name="modelInfluence" args={{ model }} />
{:else if shown === 'Added variables'}
  <ChartPages {model} of="added" />
{:else}
  <QueryBlocks name="modelCollinearity" args={{ model }} />
{/if}
