<script lang="ts">
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import Result from '../blocks/Result.svelte';
  import { live } from '../state/live.svelte';
  import { send } from '../state/session.svelte';
  import { show } from '../state/view.svelte';
  import Button from '../ui/Button.svelte';
  import Card from '../ui/Card.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import SealForm from './SealForm.svelte';

  const QUESTIONS = {
    open: {
      title: 'Open the hold-out?',
      text: 'Every model will be scored on the held-out rows, and their responses will show. Undo cannot seal them again, and the report will say if a model is made or changed afterwards.',
      verb: 'Open',
      answer: () => send('openHoldOut', { at: new Date().toISOString() }),
    },
    remove: {
      title: 'Remove the hold-out?',
      text: 'Its rows return to the models, which are fitted again, and their responses will show. The report will say that there was a hold-out.',
      verb: 'Remove',
      answer: () => send('removeHoldOut', {}),
    },
  };

  const settings = live('validationSettings', () => ({}));
  const list = live('modelList', () => ({}));
  const chosen = $derived(list.value?.models.find(({ id }) => id === list.value?.active));
  let question: (typeof QUESTIONS)['open'] | undefined = $state.raw();

  function confirm(): void {
    void question?.answer();
    question = undefined;
  }
</script>

{#if settings.value?.holdOut}
  {const { holdOut, modelCount } = $derived(settings.value)}
  {#if holdOut === 'opened' && modelCount}
    <Card label="Hold-out results"><Result id="hold-out" /></Card>
  {/if}
  <Card title={holdOut === 'sealed' ? 'Sealed hold-out' : 'Opened hold-out'}>
    <Result id="hold-out-record" />
    <Toolbar>
      {#if holdOut === 'sealed' && modelCount}
        <Button variant="primary" icon={LockOpen} onclick={() => (question = QUESTIONS.open)}>
          Open the hold-out…
        </Button>
      {:else if !modelCount}
        <Button variant="primary" onclick={() => show('Model')}>Build a model</Button>
      {/if}
      <Button onclick={() => (question = QUESTIONS.remove)}>Remove…</Button>
      {#if holdOut === 'sealed'}<span class="muted">Open it once you have settled on a model.</span>{/if}
    </Toolbar>
  </Card>
{:else if settings.value}
  <Card title="Seal a hold-out">
    <SealForm settings={settings.value} />
    <Result id="hold-out-record" />
  </Card>
{/if}

{#if question}
  <Dialog
    title={question.title}
    verb={question.verb}
    onclose={() => (question = undefined)}
    onsubmit={confirm}
  >
    {#if question === QUESTIONS.open && chosen}<p>The chosen model is <strong>{chosen.name}</strong>.</p>{/if}
    <p>{question.text}</p>
  </Dialog>
{/if}
