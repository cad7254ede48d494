<script lang="ts">
  import { countText } from '../../core/notice/phrases';
  import Button from './Button.svelte';
  import Checkbox from './Checkbox.svelte';
  import TextField from './TextField.svelte';
  import Toolbar from './Toolbar.svelte';

  interface Props {
    label: string;
    items: readonly { name: string; count?: number; label?: string }[];
    chosen: readonly string[];
    most?: number;
    onchange: (chosen: string[]) => void;
  }

  const MOST_DRAWN = 200;

  const { label, items, chosen, most = Infinity, onchange }: Props = $props();
  let list: HTMLElement;
  let sought = $state('');
  const matching = $derived(
    items.filter(({ name, label = '' }) => `${name}\n${label}`.toLowerCase().includes(sought.toLowerCase())),
  );
  const isChosen = $derived(new Set(chosen));

  function set(changed: readonly { name: string }[], isOn: boolean): void {
    const names = new Set(changed.map(({ name }) => name));
    onchange(items.map(({ name }) => name).filter((name) => (names.has(name) ? isOn : isChosen.has(name))));
  }

  /** A form hears of this as it does of a tick. */
  function setMatching(isOn: boolean): void {
    set(matching, isOn);
    list.dispatchEvent(new Event('input', { bubbles: true }));
  }
</script>

<Toolbar>
  {#if items.length > 8}<TextField
      label="Search"
      hideLabel
      placeholder="Search"
      enterkeyhint="search"
      width="150px"
      bind:value={sought}
    />{/if}
  {#if items.length <= most}
    <Button variant="link" onclick={() => setMatching(true)}>All</Button>
  {:else}
    <span class="muted">Up to {most}</span>
  {/if}
  <Button variant="link" onclick={() => setMatching(false)}>None</Button>
</Toolbar>
<ul bind:this={list} aria-label={label}>
  {#each matching.slice(0, MOST_DRAWN) as item (item.name)}
    {const checked = $derived(isChosen.has(item.name))}
    <li>
      <Checkbox
        label={item.name}
        {checked}
        disabled={!checked && chosen.length >= most}
        onchange={(isOn) => set([item], isOn)}
      />
      {#if item.label}<span class="muted truncate about" title={item.label}>{item.label}</span>{/if}
      {#if item.count !== undefined}<span class="muted">{countText(item.count)}</span>{/if}
    </li>
  {/each}
  {#if matching.length > MOST_DRAWN}<li class="muted">
      Search to see the other {countText(matching.length - MOST_DRAWN)}.
    </li>{/if}
</ul>

<style>
  ul {
    max-height: 260px;
    margin: 0;
    padding: 2px;
    overflow: auto;
  }
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    min-height: 26px;
  }
  .about {
    flex: 1;
  }
</style>
