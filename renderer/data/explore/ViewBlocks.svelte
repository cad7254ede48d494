<!-- One view of the data, as the report would show it. -->
<script lang="ts">
  import type { ExploreView } from '../../../core/project/explore/settings';
  import QueryBlocks from '../../blocks/QueryBlocks.svelte';

  const { view }: { view: ExploreView } = $props();
</script>

<QueryBlocks name="explore" args={view} />
