<script lang="ts">
  import { BACK_TRANSFORM_NAMES, BACK_TRANSFORMS } from '../../core/model/method';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Help from '../ui/Help.svelte';
  import Select from '../ui/Select.svelte';
  import Toolbar from '../ui/Toolbar.svelte';

  const HELP =
    'How a fitted log or root returns to the response’s own scale. The plain inverse gives a median; the other three aim at the mean.';
  const options = BACK_TRANSFORMS.map((value) => ({ value, label: BACK_TRANSFORM_NAMES[value] }));
  const current = live('backTransform', () => ({}));
</script>

{#if current.value}<Toolbar>
    <Select
      label="Back-transformation"
      value={current.value}
      {options}
      onchange={(method) => send('setBackTransform', { method })}
    />
    <Help text={HELP} />
  </Toolbar>{/if}
