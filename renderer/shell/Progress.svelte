<script lang="ts">
  import { session } from '../state/session.svelte';
  import Button from '../ui/Button.svelte';
</script>

{#if session.progress}
  {const { label, fraction } = $derived(session.progress)}
  <section class="floating" aria-label="Work in progress">
    <span class="truncate">{label}</span>
    <progress value={fraction} aria-label={label}></progress>
    <Button onclick={() => window.fitbench.cancel()}>Cancel</Button>
  </section>
{/if}

<style>
  section {
    position: fixed;
    bottom: 40px;
    left: 50%;
    display: flex;
    align-items: center;
    gap: 12px;
    max-width: 90vw;
    padding: 8px 8px 8px 14px;
    translate: -50%;
  }
  progress {
    flex: 0 0 160px;
    accent-color: var(--accent);
  }
</style>
