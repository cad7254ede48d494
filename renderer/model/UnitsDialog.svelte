<script lang="ts">
  import { untrack } from 'svelte';
  import { inUnits, ORIGINAL_UNITS, type Units } from '../../core/formula/edit/variable';
  import { variableLabel } from '../../core/formula/label';
  import { listText } from '../../core/notice/phrases';
  import { trySend } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
  import FormDialog from '../ui/FormDialog.svelte';
  import NumberField from '../ui/NumberField.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import type { Target } from './menus';

  const PRESETS = [
    { label: '°F to °C', add: -32, multiply: 1, divide: 1.8 },
    { label: 'Thousands', add: 0, multiply: 1, divide: 1000 },
    { label: 'Per cent', add: 0, multiply: 100, divide: 1 },
    { label: 'Original units', ...ORIGINAL_UNITS },
  ];

  const {
    target,
    now = ORIGINAL_UNITS,
    onclose,
  }: { target: Target; now?: Units; onclose: () => void } = $props();
  let units = $state(untrack(() => ({ ...now })));
</script>

<FormDialog
  title="Change the units of {listText(target.columns, 2)}"
  width="500px"
  {onclose}
  verb="Change units"
  apply={() => trySend('setUnits', { ...target, ...units })}
>
  <Toolbar>
    <NumberField label="Add" bind:value={units.add} />
    <NumberField label="Multiply by" bind:value={units.multiply} />
    <NumberField label="Divide by" bind:value={units.divide} />
  </Toolbar>
  <Toolbar label="Common changes">
    {#each PRESETS as { label, ...preset } (label)}<Button onclick={() => (units = preset)}>
        {label}
      </Button>{/each}
  </Toolbar>
  <p>
    The model will use <strong>
      {variableLabel(inUnits(target.columns[0], units.add, units.multiply, units.divide))}
    </strong>.
    <span class="muted">The data stays as it is.</span>
  </p>
</FormDialog>
