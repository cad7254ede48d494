<!-- The answer to a query that gives Blocks. -->
<script lang="ts" generics="Name extends QueryName">
  import { untrack } from 'svelte';
  import type { Block } from '../../core/report/block';
  import type { QueryArgs, QueryName } from '../../core/views/queries';
  import Blocks from '../blocks/Blocks.svelte';
  import { live, type Live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';

  const { name, args }: { name: Name; args: QueryArgs<Name> } = $props();
  const answer = live(
    untrack(() => name),
    () => args,
  ) as Live<Block[]>;
</script>

<Answer of={answer}>
  {#snippet children(blocks)}<Blocks {blocks} />{/snippet}
</Answer>
