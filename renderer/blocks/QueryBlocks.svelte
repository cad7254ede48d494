<!-- The answer to a query that gives Blocks. -->
<script lang="ts" generics="Name extends BlocksQueryName">
  import { untrack } from 'svelte';
  import type { Block } from '../../core/blocks/block';
  import type { BlocksQueryName, QueryArgs } from '../../core/views/queries';
  import { type Live, live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';
  import Blocks from './Blocks.svelte';

  const { name, args }: { name: Name; args: QueryArgs<Name> } = $props();
  const answer = live(
    untrack(() => name),
    () => args,
  ) as Live<Block[]>;
</script>

<Answer of={answer}>
  {#snippet children(blocks)}<Blocks {blocks} />{/snippet}
</Answer>
