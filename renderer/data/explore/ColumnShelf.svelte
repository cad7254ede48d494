<!-- The columns, to click, drag or send to a role by its first letter. -->
<script lang="ts">
  import { countText } from '../../../core/notice/phrases';
  import { type ChartSpec, type Role, ROLES } from '../../../core/project/explore/settings';
  import type { ColumnOutline } from '../../../core/views/data/outline';
  import { KIND_MARKS } from '../../ui/kind-marks';
  import TextField from '../../ui/TextField.svelte';
  import { ROLE_NAMES, startDrag } from './roles';

  interface Props {
    columns: readonly ColumnOutline[];
    spec: ChartSpec;
    onplace: (role: Role, column: string | undefined) => void;
  }

  const MOST_DRAWN = 200;

  const { columns, spec, onplace }: Props = $props();
  let sought = $state('');
  const matching = $derived(columns.filter(({ name }) => name.toLowerCase().includes(sought.toLowerCase())));
  const rolesOf = (name: string): Role[] => ROLES.filter((role) => spec[role]?.column === name);

  /** A column in use is taken off, and any other goes to the first empty role. */
  function toggle(name: string): void {
    const [held] = rolesOf(name);
    if (held) onplace(held, undefined);
    else onplace(ROLES.find((role) => !spec[role]) ?? 'y', name);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, name: string): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const role = ROLES.find(([letter]) => letter === event.key.toLowerCase());
    const { nextElementSibling, previousElementSibling } = event.currentTarget;
    const neighbour = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
    if (role) onplace(role, name);
    else if (neighbour instanceof HTMLElement) neighbour.focus();
    else return;
    event.preventDefault();
  }
</script>

<aside aria-label="Columns to chart">
  <h2 class="caption">Columns</h2>
  {#if columns.length > 12}
    <TextField
      label="Search columns"
      hideLabel
      placeholder="Search"
      enterkeyhint="search"
      width="100%"
      bind:value={sought}
    />
  {/if}
  <div class="list">
    {#each matching.slice(0, MOST_DRAWN) as { name, kind }, position (name)}
      {const roles = $derived(rolesOf(name))}
      <button
        type="button"
        draggable="true"
        title={name}
        aria-label={name}
        aria-pressed={roles.length > 0}
        aria-keyshortcuts="X Y C P"
        tabindex={position ? -1 : 0}
        ondragstart={(event) => startDrag(event, name)}
        onclick={() => toggle(name)}
        onkeydown={(event) => onkeydown(event, name)}
      >
        <span class="kind">{KIND_MARKS[kind]}</span>
        <span class="truncate">{name}</span>
        <span class="roles">{roles.map((role) => ROLE_NAMES[role]).join(', ')}</span>
      </button>
    {/each}
  </div>
  <p class="muted">
    {#if matching.length > MOST_DRAWN}Search to see the other {countText(matching.length - MOST_DRAWN)}.{/if}
    Click or drag a column, or press X, Y, C or P on it.
  </p>
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 8px;
    width: 220px;
    padding: 12px 10px;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .list {
    flex: 1;
    min-height: 0;
    padding: 2px;
    overflow-y: auto;
  }
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    height: var(--control-height);
    padding: 0 6px;
    border-radius: var(--radius);
    cursor: grab;
  }
  button:hover {
    background: var(--surface-hover);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .kind {
    flex: none;
    width: 26px;
    color: var(--text-muted);
    font-size: 10.5px;
    text-align: left;
  }
  .roles {
    flex: none;
    margin-left: auto;
    font-size: 11px;
    font-weight: 600;
  }
  p {
    font-size: 12px;
  }
</style>
