<script lang="ts">
  import QueryBlocks from '../../blocks/QueryBlocks.svelte';

  const { model }: { model: number } = $props();
</script>

<QueryBlocks name="modelDesign" args={{ model }} />
