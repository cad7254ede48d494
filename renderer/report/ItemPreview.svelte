<!-- One of the user's own items, with its words open to editing. -->
<script lang="ts">
  import Pilcrow from '@lucide/svelte/icons/pilcrow';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Item } from '../../core/project/report/items';
  import Blocks from '../blocks/Blocks.svelte';
  import { offerCaptionEditor } from '../blocks/caption-editor';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import Answer from '../ui/Answer.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import MoveButtons from '../ui/MoveButtons.svelte';
  import type { Contents } from './contents.svelte';
  import InlineText from './InlineText.svelte';

  interface Props {
    /** Its entry among the contents. */
    id: string;
    item: Item;
    contents: Contents;
    digits: number;
    across: number;
  }

  const { id, item, contents, digits, across }: Props = $props();
  const body = live('reportItem', () => (item.kind === 'exhibit' ? { id: item.id } : null));
  const shown = $derived(contents.listed.filter(({ included }) => included));
  const place = $derived(shown.findIndex((entry) => entry.id === id));
  const name = $derived(shown[place]?.title ?? '');

  const change = (words: { caption?: string; comment?: string; text?: string }): void =>
    void send('changeReportItem', { id: item.id, ...words });

  function focusIfNew(element: HTMLElement): void {
    if (!contents.isAwaitingText) return;
    contents.isAwaitingText = false;
    // After the menu that added it has given the focus back to its button.
    setTimeout(() => element.querySelector('textarea')?.focus(), 50);
  }

  offerCaptionEditor(caption);
</script>

{#snippet caption(title: string)}
  <InlineText
    label="Caption"
    value={title}
    placeholder="Its own title"
    isOneLine
    onchange={(caption) => change({ caption })}
  />
{/snippet}

<div class={['item', item.kind]} role="group" aria-label={name} {@attach focusIfNew}>
  {#if item.kind === 'exhibit'}
    <Answer of={body}>
      {#snippet children(blocks)}<Blocks {blocks} {digits} {across} />{/snippet}
    </Answer>
    <div class="words comment">
      <InlineText
        label="Comment"
        value={item.comment}
        placeholder="Add a comment"
        onchange={(comment) => change({ comment })}
      />
    </div>
  {:else}
    {const label = $derived(item.kind === 'heading' ? 'Heading' : 'Paragraph')}
    <div class="words">
      <InlineText
        {label}
        value={item.text}
        placeholder="Type a {item.kind}"
        isOneLine={item.kind === 'heading'}
        onchange={(text) => change({ text })}
      />
    </div>
  {/if}
  <div class="tools">
    <MoveButtons {name} {place} count={shown.length} onmove={(to) => contents.move(id, shown[to].id)} />
    <IconButton
      small
      icon={Pilcrow}
      label="Add a paragraph below"
      onclick={() => contents.addText('paragraph', id)}
    />
    <IconButton
      small
      icon={Trash}
      label="Remove from the report"
      onclick={() => send('removeReportItem', { id: item.id })}
    />
  </div>
</div>

<style>
  .item {
    position: relative;
    margin-top: 1.4em;
  }
  .words {
    font-size: 1.07em;
  }
  .comment {
    margin-top: 0.8em;
  }
  .heading {
    margin-top: 2em;
  }
  .heading .words {
    padding-bottom: 0.2em;
    border-bottom: 0.5pt solid var(--border-strong);
    font-size: 1.3em;
    font-weight: 600;
    line-height: 1.25;
  }
  /* In the page's margin. */
  .tools {
    position: absolute;
    top: -2px;
    left: calc(100% + 8px);
    display: flex;
    flex-wrap: wrap;
    width: 48px;
    color: var(--text-muted);
    opacity: 0;
  }
  .item:hover > .tools,
  .item:focus-within > .tools {
    z-index: 1;
    opacity: 1;
  }
  .tools::before {
    position: absolute;
    inset: 0 100% 0 -8px;
    content: '';
  }
</style>
