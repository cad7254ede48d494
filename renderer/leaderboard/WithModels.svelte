<!-- Its contents once there is a model, and until then the way to make one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { QueryResult } from '../../core/views/queries';
  import { live } from '../state/live.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import EmptyState from '../ui/EmptyState.svelte';

  type Models = QueryResult<'modelList'>['models'];
  type Props = { text: string; children: Snippet<[Models, number]>; otherwise?: Snippet };
  const { text, children, otherwise }: Props = $props();
  const list = live('modelList', () => ({}));
</script>

{#if list.value && list.value.active !== null}
  {@render children(list.value.models, list.value.active)}
{:else if list.value}
  <Card label="No models">
    <EmptyState title="There is no model yet" {text}>
      <Button variant="primary" onclick={() => show('Model')}>Build a model</Button>
      {@render otherwise?.()}
    </EmptyState>
  </Card>
{/if}
