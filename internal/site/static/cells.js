// Live cells: each cell is executed when it first enters the viewport, and again after the reader edits it.

import {connect} from './figures.js';
import {Evaluator} from './evaluator.js';

const megabytes = Math.round(document.body.dataset.evaluatorSize / 1e6);
let evaluator, loadProgress = 0;

function getEvaluator() {
  return evaluator ??= new Evaluator(reason => {
    evaluator = null;
    for (const cell of cells) if (cell.isStarted) cell.deactivate(reason);
  });
}

class Cell {
  disconnectCallbacks = [];

  constructor(root, id) {
    Object.assign(this, {root, id: String(id)});
    for (const name of ['output', 'start', 'stop', 'edit', 'run', 'undo', 'error']) this[name] = root.querySelector('.' + name);
    [this.code, this.progress, this.statusText] = ['textarea', '.cell-status progress', '.cell-status span'].map(part => root.querySelector(part));
    this.start.onclick = this.run.onclick = () => this.runEdit();
    this.stop.onclick = () => evaluator?.terminate('Stopped.');
    this.edit.onclick = () => {
      this.openEditor();
      this.code.focus();
    };
    this.undo.onclick = () => {
      this.code.value = this.code.defaultValue;
      this.saveEdit();
      this.runEdit();
    };
    this.code.oninput = () => this.saveEdit();
    this.storageKey = 'broadphase-cell ' + this.code.defaultValue;
    this.restoreEdit();
    this.code.onkeydown = e => {
      if (e.key != 'Enter' || !(e.shiftKey || e.ctrlKey || e.metaKey)) return;
      e.preventDefault();
      this.runEdit();
    };
  }

  // saveEdit writes the edited code to sessionStorage, so that it persists across navigation.
  saveEdit() {
    this.code.rows = this.code.value.split('\n').length + 1;
    try { sessionStorage[this.storageKey] = this.code.value; } catch { /* storage is unavailable, so the edit is not persisted */ }
  }

  // restoreEdit shows a saved edit but does not execute it, because it may be an infinite loop.
  restoreEdit() {
    try { this.code.value = sessionStorage[this.storageKey] ?? this.code.defaultValue; } catch { /* see saveEdit */ }
    if (this.code.value == this.code.defaultValue) return;
    this.root.querySelector('.editor').open = true;
    this.openEditor();
  }

  openEditor() {
    this.saveEdit();
    this.root.querySelector('.editor pre').hidden = this.edit.hidden = true;
    this.code.hidden = this.run.hidden = this.undo.hidden = false;
  }

  setStatus(statusText, button) {
    this.statusText.textContent = statusText;
    for (const e of [this.start, this.stop]) e.hidden = e != button;
    this.progress.hidden = !this.isBusy || loadProgress >= 1;
  }

  showProgress() {
    this.progress.value = loadProgress;
    this.setStatus(loadProgress < 1 ? `Loading Go (${megabytes} MB) to make this figure interactive…` : 'Running…', this.stop);
  }

  // runEdit executes the editor's code, terminating any different version that is still running, and
  // scrolls to the result.
  async runEdit() {
    if (this.isBusy && this.lastCode != this.code.value) evaluator.terminate('Stopped.');
    await this.execute(this.code.value);
    if (this.isStarted && !this.isBusy) (this.error.textContent ? this.error : this.output).scrollIntoView({block: 'nearest'});
  }

  async execute(code) {
    if (this.isBusy) return;
    const activeEvaluator = getEvaluator();
    this.lastCode = code;
    this.isStarted = this.isBusy = true;
    this.showProgress();
    const reply = await activeEvaluator.sendRequest({cell: this.id, code});
    if (!reply) return;
    this.isBusy = false;
    this.setStatus('');
    this.error.textContent = reply.error ? reply.printed + reply.error : '';
    if (!reply.error) this.showOutputs(activeEvaluator, reply);
  }

  showOutputs(activeEvaluator, {printed, outputs}) {
    this.disconnect();
    this.output.replaceChildren(document.createRange().createContextualFragment(outputs?.join('') ?? ''));
    if (printed) this.output.prepend(Object.assign(document.createElement('pre'), {textContent: printed}));
    for (const {dataset: {figure}} of this.output.querySelectorAll('bp-live-figure')) {
      // Two requests in flight overlap computation with painting. More requests would only add input latency.
      this.disconnectCallbacks.push(connect(figure, Object.assign(input => this.requestFrame(activeEvaluator, figure, input), {atOnce: 2})));
    }
  }

  // requestFrame shows the Stop button if no reply arrives within 3 seconds, because Go cannot interrupt compiled
  // code.
  async requestFrame(activeEvaluator, figure, input) {
    let offeredButton;
    const slowFrameTimer = setTimeout(() => this.setStatus('This is taking long.', offeredButton = this.stop), 3000);
    const reply = await activeEvaluator.sendRequest({cell: this.id, figure, input});
    clearTimeout(slowFrameTimer);
    if (reply && offeredButton && !this.isBusy) this.setStatus('');
    return reply && {...reply.frame, printed: reply.printed};
  }

  disconnect() {
    for (const disconnect of this.disconnectCallbacks.splice(0)) disconnect();
    // The next worker reuses the same figure ids.
    for (const figure of this.output.querySelectorAll('bp-live-figure')) delete figure.dataset.figure;
  }

  deactivate(reason) {
    this.isBusy = this.isStarted = false;
    this.disconnect();
    this.setStatus(reason, this.start);
  }
}

const cells = [...document.querySelectorAll('.live')].map((root, id) => new Cell(root, id));

addEventListener('evaluator-progress', ({detail}) => {
  loadProgress = detail;
  for (const cell of cells) if (cell.isBusy) cell.showProgress();
});

const visibilityObserver = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    const cell = cells.find(c => c.root == target);
    // After a stop, a cell restarts when it next enters the viewport, unless it ran edited code, which
    // may have caused the stop.
    if (!isIntersecting || cell.isStarted || cell.lastCode !== undefined && cell.lastCode != cell.code.defaultValue) continue;
    if (navigator.connection?.saveData && !evaluator) cell.setStatus(`This figure becomes interactive after a download of ${megabytes} MB.`, cell.start);
    else cell.execute(cell.code.defaultValue);
  }
});
for (const cell of cells) visibilityObserver.observe(cell.root);
