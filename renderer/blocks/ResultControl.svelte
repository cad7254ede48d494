<script lang="ts">
  import type { CommandArgs, CommandName } from '../../core/project/commands';
  import type { OptionsControl } from '../../core/results/result';
  import { send, session } from '../state/session.svelte';
  import Menu from '../ui/Menu.svelte';
  import Segmented from '../ui/Segmented.svelte';
  import Select from '../ui/Select.svelte';

  const { control }: { control: OptionsControl } = $props();
  const label = $derived(control.label);
  const options = $derived(control.options.map((option, value) => ({ label: option.label, value })));
  const value = $derived(control.options.findIndex(({ isChosen }) => isChosen));

  async function choose(place: number): Promise<void> {
    const { command, args, done } = control.options[place];
    const isDone = await send(command as CommandName, args as CommandArgs<CommandName>);
    if (isDone && done) session.banner = { tone: 'info', text: done };
  }
</script>

{#if control.style === 'segments'}
  <Segmented {label} {options} {value} onchange={choose} />
{:else if control.style === 'list'}
  <Select {label} {options} {value} onchange={choose} />
{:else}
  <Menu
    {label}
    items={options.map((option) => ({ label: option.label, onSelect: () => choose(option.value) }))}
    align="end"
  />
{/if}
