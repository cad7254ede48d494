<!-- Pages through more named charts than fit on the screen. It shows nothing while they all do. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import IconButton from './IconButton.svelte';
  import Select from './Select.svelte';
  import Toolbar from './Toolbar.svelte';

  let {
    names,
    size,
    from = $bindable(),
  }: { names: readonly string[]; size: number; from: number } = $props();
  const first = $derived(from < names.length ? from : 0);
  const options = $derived(names.map((label, value) => ({ label, value })));
</script>

{#if names.length > size || first}
  <Toolbar>
    <Select label="Start at" value={first} {options} onchange={(value) => (from = value)} />
    <IconButton
      icon={ChevronLeft}
      label="Previous charts"
      disabled={!first}
      onclick={() => (from = Math.max(0, first - size))}
    />
    <IconButton
      icon={ChevronRight}
      label="Next charts"
      disabled={first + size >= names.length}
      onclick={() => (from = first + size)}
    />
    <span class="muted">{first + 1} to {Math.min(names.length, first + size)} of {names.length}</span>
  </Toolbar>
{/if}
