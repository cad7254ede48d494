<script lang="ts">
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import type { FoldMethod } from '../../core/resample/folds';
  import { MOST_REPEATS } from '../../core/resample/limits';
  import type { ValidationView } from '../../core/views/validate';
  import { send } from '../state/session.svelte';
  import { optionsOf } from '../ui/controls';
  import Help from '../ui/Help.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const METHODS: { value: FoldMethod; label: string }[] = [
    { value: 'random', label: 'At random' },
    { value: 'stratified', label: 'Stratified by' },
    { value: 'grouped', label: 'Grouped by' },
    { value: 'given', label: 'Given by' },
  ];
  const HELP =
    'Stratified folds each get a like mix of a column’s values, as random folds do of a yes/no response. Grouped folds keep rows that belong together, such as one patient’s, in one fold. Or a column can give the folds itself.';
  const FORWARD_HELP =
    'The later half of the times is cut into periods, and each is predicted from all the rows before it, as a forecast would be.';
  const USUAL_COUNTS = [2, 3, 5, 10].map((value) => ({ value, label: String(value) }));

  const { settings }: { settings: ValidationView } = $props();
  const { method, time } = $derived(settings);
  const isForward = $derived(method === 'random' && time !== undefined);
  const methods = $derived(
    time === undefined ? METHODS : METHODS.with(0, { value: 'random', label: `Forwards in ${time}` }),
  );
  const names = $derived(settings.columns.map(({ name }) => name));
</script>

<Toolbar label="How rows join folds">
  <Select
    label="Rows join folds"
    value={method}
    options={methods}
    onchange={(method) => send('setFoldMethod', { method })}
  />
  {#if method !== 'random'}
    <Select
      label="Column"
      hideLabel
      placeholder="Choose a column…"
      value={names.find((name) => name === settings.column)}
      options={optionsOf(names)}
      onchange={(column) => send('setFoldMethod', { method, column })}
    />
  {/if}
  <Help text={isForward ? FORWARD_HELP : HELP} />
</Toolbar>
{#if method !== 'given'}
  <Toolbar label="Number of folds and seed">
    <NumberField
      label="Folds"
      value={settings.folds}
      min={2}
      integer
      onchange={(folds) => send('changeFolds', { folds })}
    />
    <Segmented
      label="Usual numbers of folds"
      value={settings.folds}
      options={USUAL_COUNTS}
      onchange={(folds) => send('changeFolds', { folds })}
    />
    {#if !isForward}<span class="gap"></span>
      <NumberField
        label="Repeats"
        value={settings.repeats}
        min={1}
        max={MOST_REPEATS}
        integer
        width="52px"
        onchange={(repeats) => send('changeFolds', { repeats })}
      />
      <span class="gap"></span>
      <NumberField
        label="Seed"
        value={settings.seed}
        min={0}
        max={2 ** 32 - 1}
        integer
        onchange={(seed) => send('changeFolds', { seed })}
      />
      <IconButton
        icon={Shuffle}
        label="Draw other folds"
        onclick={() => send('changeFolds', { seed: settings.seed + 1 })}
      />{/if}
  </Toolbar>
{/if}

<style>
  .gap {
    width: 8px;
  }
</style>
