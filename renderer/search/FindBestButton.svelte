<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Button from '../ui/Button.svelte';
  import { finder } from './finder.svelte';

  const { class: name }: { class?: string } = $props();
</script>

<Button
  class={name}
  variant="primary"
  icon={Sparkles}
  title="Try transforms, curves, interactions and other kinds for this response, from all the columns"
  onclick={() => finder.start()}
>
  Find the best model
</Button>
