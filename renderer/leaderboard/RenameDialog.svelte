<script lang="ts">
  import { send } from '../state/session.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import TextField from '../ui/TextField.svelte';

  const { id, name, onclose }: { id: number; name: string; onclose: () => void } = $props();
  let newName = $derived(name);

  async function rename(): Promise<void> {
    // A name that follows the formula keeps doing so unless it was really changed.
    if (newName === name || (await send('renameModel', { id, name: newName }))) onclose();
  }
</script>

<Dialog title="Rename the model" verb="Rename" {onclose} onsubmit={rename}>
  <TextField
    label="Name"
    maxlength={200}
    placeholder="Leave empty to name it after its formula"
    bind:value={newName}
    onfocus={(event) => event.currentTarget.select()}
  />
</Dialog>
