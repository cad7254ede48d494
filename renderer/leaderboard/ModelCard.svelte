<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { formatCell } from '../../core/blocks/format';
  import { modelHandle } from '../../core/notice/phrases';
  import type { Standing } from '../../core/views/standings';
  import { send } from '../state/session.svelte';
  import { modelMenu } from './model-menu';
  import ContextMenu from '../ui/ContextMenu.svelte';
  import Menu from '../ui/Menu.svelte';
  import BestBadge from './BestBadge.svelte';
  import RenameDialog from './RenameDialog.svelte';

  interface Props extends Standing {
    name: string;
    givenName?: string;
    terms: string;
    formula: string;
    /** Where the verdict rests on the folds, once it is known. */
    foldRSquared?: number;
    isVerdict: boolean;
    isActive: boolean;
    /** The ids of the other models. */
    others: number[];
  }

  const {
    id,
    name,
    givenName,
    terms,
    formula,
    scores,
    isJackknifing,
    measure,
    problem,
    foldRSquared,
    isVerdict,
    isActive,
    others,
  }: Props = $props();
  let isRenaming = $state(false);
  const items = $derived(modelMenu(id, others, () => (isRenaming = true)));

  const leftOut = $derived.by(() => {
    if (isJackknifing) return 'Jackknife R² …';
    if (scores?.jackknife !== undefined)
      return `Jackknife R² ${formatCell(scores.jackknife, 'proportion', 3)}`;
    return `k-fold R² ${foldRSquared === undefined ? '…' : formatCell(foldRSquared, 'proportion', 3)}`;
  });

  function onkeydown({ key }: KeyboardEvent): void {
    if (key === 'F2') isRenaming = true;
    if (key === 'Delete') void send('deleteModels', { ids: [id] });
  }

  /** Only the list scrolls: in a narrow window it lies below the tab, which must stay where it is. */
  function keepInView(card: HTMLElement): void {
    const list = card.offsetParent;
    if (!isActive || !list) return;
    const least = card.offsetTop + card.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(card.offsetTop, Math.max(least, list.scrollTop));
  }
</script>

<li class={{ active: isActive }} {@attach keepInView}>
  <ContextMenu {items}>
    <button
      class="card"
      title={formula}
      aria-current={isActive}
      onclick={() => send('selectModel', { id })}
      ondblclick={() => (isRenaming = true)}
      {onkeydown}
    >
      <span class="line">
        <span class="three-lines"><span class="handle">{modelHandle(id)}</span> {givenName ?? terms}</span>
        <span class="figures">
          {#if isVerdict}<BestBadge />{/if}
          {#if scores}<span class="score">{formatCell(scores.r2, 'proportion')}</span>{/if}
        </span>
      </span>
      {#if givenName}<small class="muted truncate">{terms}</small>{/if}
      {#if problem}
        <small class="problem">{problem}</small>
      {:else}
        <span class="bar score"><span style:width="{100 * Math.max(0, scores?.r2 || 0)}%"></span></span>
        <small class="muted">
          {#if scores && Number.isNaN(scores.jackknife) && !Number.isFinite(scores.aic)}No residual to judge
            it by{:else if scores}{leftOut} · AIC&nbsp;on&nbsp;y&nbsp;{formatCell(
              scores.aic,
              'statistic',
              3,
            )}{measure ? ` (${measure})` : ''}{:else}&nbsp;{/if}
        </small>
      {/if}
    </button>
  </ContextMenu>
  <span class="more"><Menu icon={Ellipsis} label="Actions for {name}" align="end" {items} /></span>
  {#if isRenaming}<RenameDialog {id} name={givenName} onclose={() => (isRenaming = false)} />{/if}
</li>

<style>
  li {
    position: relative;
    border: 1px solid transparent;
    border-radius: var(--radius-large);
  }
  li:hover {
    background: var(--surface-sunken);
  }
  li.active {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent-soft) 45%, var(--surface));
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
    width: 100%;
    padding: 8px 10px 7px;
    border-radius: inherit;
    text-align: left;
  }
  .line {
    display: flex;
    justify-content: space-between;
    gap: 10px;
  }
  .handle {
    margin-right: 3px;
    color: var(--accent-text);
    font-weight: 600;
  }
  .figures {
    display: flex;
    align-items: center;
    align-self: start;
    gap: 4px;
  }
  .score {
    font-variant-numeric: tabular-nums;
  }
  .active .line {
    font-weight: 600;
  }
  .bar {
    display: flex;
    height: 5px;
    border-radius: 3px;
    background: var(--border);
  }
  .bar > span {
    border-radius: inherit;
    background: var(--accent);
    transition: width 150ms;
  }
  small {
    padding-right: 16px;
    font-size: 11px;
  }
  .problem {
    color: var(--error-text);
    overflow-wrap: anywhere;
  }
  .more {
    --control-height: 24px;
    position: absolute;
    right: 3px;
    bottom: 1px;
    display: flex;
    color: var(--text-muted);
    opacity: 0;
  }
  li:is(:hover, :focus-within, .active) .more,
  .more:has(:global([aria-expanded='true'])) {
    opacity: 1;
  }
</style>
