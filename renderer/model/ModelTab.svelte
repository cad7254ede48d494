<script lang="ts">
  import { live } from '../state/live.svelte';
  import Answer from '../ui/Answer.svelte';
  import { editable } from './builder';
  import Builder from './Builder.svelte';
  import FirstModel from './FirstModel.svelte';
  import Results from './Results.svelte';
  import VariableList from './VariableList.svelte';

  const listed = live('variables', () => ({}));
  const built = live('builder', () => ({}));
  const variables = $derived(listed.value ?? []);
  let picked: string[] = $state.raw([]);
  const selected = $derived(picked.filter((name) => variables.some((variable) => variable.name === name)));
</script>

<div class="tab">
  <VariableList
    {variables}
    model={built.value ? editable(built.value) : null}
    bind:selected={() => selected, (names) => (picked = names)}
  />
  <div class="page">
    <Answer of={listed}>
      <Answer of={built}>
        {#snippet children(model)}
          {#if model}<Builder shown={model} {variables} {selected} />{:else}<FirstModel {variables} />{/if}
        {/snippet}
      </Answer>
    </Answer>
    {#if built.value}<Results model={built.value} />{/if}
  </div>
</div>

<style>
  .tab {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
