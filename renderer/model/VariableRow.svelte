<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import type { HTMLAttributes } from 'svelte/elements';
  import { counted } from '../../core/notice/phrases';
  import { KIND_MARKS } from '../ui/kind-marks';
  import type { Variable } from './builder';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    variable: Variable;
    use?: 'response' | 'predictor';
    isSelected: boolean;
    isCursor: boolean;
    onpick: (how: 'toggle' | 'range') => void;
    onuse: () => void;
  }

  const { variable, use, isSelected, isCursor, onpick, onuse, ...rest }: Props = $props();
  const about = $derived([variable.kind, use].filter(Boolean).join(', '));
  // Long names often differ only at their end, so they are shortened in the middle.
  const letters = $derived([...variable.name]);
  const cut = $derived(letters.length > 14 ? -4 : letters.length);
</script>

<div
  {...rest}
  role="option"
  aria-selected={isSelected}
  aria-label={variable.name}
  title="{variable.name} ({about})"
  class={[use, { cursor: isCursor }]}
  draggable="true"
  onclick={(event) => onpick(event.shiftKey ? 'range' : 'toggle')}
  ondblclick={onuse}
>
  <span class="tick">
    {#if isSelected}<SquareCheck size={15} />{:else}<Square size={15} />{/if}
  </span>
  <span class="kind">{KIND_MARKS[variable.kind]}</span>
  <span class="name">
    <span class="truncate">{letters.slice(0, cut).join('')}</span>{letters.slice(cut).join('')}
  </span>
  {#if variable.kind === 'categorical'}
    <span class="levels">{counted(variable.levelCount, 'level')}</span>
  {:else}
    <svg viewBox="0 0 {variable.bars.length} 1" preserveAspectRatio="none" aria-hidden="true">
      <path
        d={variable.bars
          .map((height, i) => (height ? `M${i} 1v-${Math.max(height, 0.08)}h.8V1z` : ''))
          .join('')}
      />
    </svg>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 0 0 30px;
    align-items: center;
    padding-right: 8px;
    border-radius: var(--radius);
    cursor: pointer;
    user-select: none;
  }
  div:hover {
    background: var(--surface-hover);
  }
  div[aria-selected='true'] {
    background: var(--accent-soft);
  }
  .tick {
    display: flex;
    padding: 0 5px;
    color: var(--text-muted);
  }
  .kind {
    flex: 0 0 25px;
    color: var(--text-muted);
    font-size: 10px;
    font-weight: 600;
  }
  div[aria-selected='true'] .tick {
    color: var(--accent);
  }
  .name {
    display: flex;
    flex: 1;
    min-width: 0;
    padding-right: 6px;
  }
  .name,
  .truncate {
    white-space: pre;
  }
  :is(.response, .predictor) .name {
    color: var(--accent-text);
    font-weight: 600;
  }
  .levels {
    color: var(--text-muted);
    font-size: 11px;
    white-space: nowrap;
  }
  svg {
    flex: none;
    width: 40px;
    height: 15px;
    fill: var(--accent);
    opacity: 0.45;
  }
  @media (width < 1100px) {
    svg,
    .levels {
      display: none;
    }
  }
  @media (width < 880px) {
    .kind {
      display: none;
    }
  }
</style>
