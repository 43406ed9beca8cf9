// Replaces each stepper's static frames with the interactive stepper. Lines are joined when this is
// embedded, so end every statement with a semicolon and give comments their own lines.
initFigures('.bp-stepper', (root, data) => {
  const trace = decodeTrace(data), {steps, findStep} = trace, lastIndex = steps.length - 1;
  const container = appendElement(root, 'div', 'bp-live', {tabindex: 0, role: 'group', 'aria-label': 'Stepper: right arrow steps into, down arrow steps over, Shift and down arrow steps out. Left and up arrows step backward.'});
  const toolbar = appendElement(container, 'div', 'bp-toolbar'), moveBar = appendElement(toolbar, 'div', 'bp-moves');
  const controlBar = appendElement(toolbar, 'div', 'bp-controls');
  const caption = appendElement(container, 'div', 'bp-caption', {'aria-live': 'polite', 'aria-atomic': true});
  const grid = appendElement(container, 'div', 'bp-panels');

  // preserveFocus restores the focus after update has replaced the focused button. Otherwise the next key
  // would reach the host.
  const preserveFocus = update => {
    const focused = document.activeElement, hadFocus = container.contains(focused);
    update();
    if (hadFocus && !focused.isConnected) ([...grid.querySelectorAll('[data-key]')].find(e => e.dataset.key == focused.dataset.key) ?? container).focus({preventScroll: true});
  };
  const appendPanel = className => {
    const element = appendElement(grid, 'div', 'bp-panel ' + className);
    return {heading: appendElement(element, 'div', 'bp-heading'), body: appendElement(element, 'div', 'bp-body', {tabindex: -1}), preserveFocus};
  };

  const viewport = data.pictures.length ? appendElement(grid, 'div', 'bp-picture') : null;
  const getPicture = decodeFrames(data.pictures.map(picture => picture.p)), margin = 10;
  const [maxWidth, maxHeight] = ['w', 'h'].map(key => Math.max(0, ...data.pictures.map(picture => picture[key])) + 2 * margin);
  grid.dataset.picture = !viewport ? 'none' : maxWidth > 560 ? 'wide' : maxHeight <= 170 ? 'low' : 'narrow';
  grid.style.cssText = `--width:${maxWidth};--height:${maxHeight}`;
  let pictureID = -1;
  const showPicture = id => {
    if (!viewport || id == pictureID) return;
    pictureID = id;
    viewport.innerHTML = id ? data.svgHeader + getPicture(id - 1) + '\x3c/svg>' : 'No picture was recorded for this step.';
    if (!id) return;
    const svg = viewport.firstChild, width = data.pictures[id - 1].w + 2 * margin, height = data.pictures[id - 1].h + 2 * margin;
    for (const [name, value] of Object.entries({width, height, viewBox: `-${margin} -${margin} ${width} ${height}`, preserveAspectRatio: 'xMidYMin'})) svg.setAttribute(name, value);
    svg.ariaLabel = svg.querySelector('desc').textContent;
    svg.querySelector('rect').remove();
  };

  // runToLine seeks to the nearest step on a line in direction, and wraps around at the end of the trace.
  const runToLine = (file, line, direction) => {
    const isOnLine = step => step.frame.file == file && step.line == line;
    const nearest = findStep(playback.index, direction, isOnLine);
    const index = nearest >= 0 ? nearest : findStep(direction > 0 ? -1 : steps.length, direction, isOnLine);
    if (index < 0) return caption.textContent = `The trace has no step on line ${line}.`;
    playback.seekToStep(index);
    if (nearest < 0) caption.prepend(`Line ${line} has no ${direction > 0 ? 'later step, so this is its first' : 'earlier step, so this is its last'}. `);
  };
  const showSource = createSourcePanel(appendPanel('bp-code'), data.files, trace, runToLine);
  const showVariables = createVariablePanel(appendPanel('bp-variables'), trace), stackPanel = appendPanel('bp-stack');
  const outputPanel = data.output.length ? appendPanel('bp-output') : null;
  if (outputPanel) outputPanel.heading.textContent = 'Output';

  const formatResults = step => listMembers(trace, trace.values[step.results]).map(result => formatValue(trace, result.value)).join(', ');
  const describeStep = (index, changes) => {
    const step = steps[index], previous = steps[index - 1], {name} = step.frame, sentences = [];
    if (step.omittedBefore) appendText(caption, 'mark', '', `${step.omittedBefore.toLocaleString('en')} steps are omitted before this one.`).after(' ');
    else if (previous?.results && previous.frame.parent == step.frame.id) sentences.push(`${previous.frame.name} returned ${formatResults(previous)}`);
    if (changes.length) sentences.push('Now ' + changes.join(', '));
    sentences.push([
      `Line ${step.line} of ${name} runs next`, `${name} is called`, `${name} returns ${formatResults(step)}`.trim(), `A panic ends ${name} at line ${step.line}`,
    ][step.kind]);
    caption.append(sentences.join('. ') + '.');
    if (index == data.finalStep && data.outcome != 'returned') caption.append(' ' + data.conclusion);
    const code = data.files[step.frame.file].lines[step.line] ?? [];
    appendText(caption, 'span', 'bp-spoken', ' ' + code.map(token => token.slice(1)).join('').trim());
  };

  let selectedFrame;
  const selectFrame = stackIndex => {
    const step = steps[playback.index], stack = trace.listStack(step), {frame, line} = stack[stackIndex];
    let changes;
    selectedFrame = frame;
    preserveFocus(() => {
      changes = showVariables(frame, playback.index);
      showCallStack(stackPanel, stack, stackIndex, selectFrame);
    });
    showSource(frame, line, stackIndex ? 'caller' : ['line', 'call', 'return', 'panic'][step.kind]);
    return changes;
  };
  const playback = createPlayback(controlBar, lastIndex, 600, index => {
    caption.replaceChildren();
    showPicture(steps[index].picture);
    describeStep(index, selectFrame(0));
    for (const button of moveBar.children) button.ariaDisabled = index == (button.dataset.direction > 0 ? lastIndex : 0);
    // A normal result is hidden until the last step, so that the reader can predict it.
    conclusion.textContent = data.outcome != 'returned' || index == lastIndex ? data.conclusion + ' ' : '';
    if (!outputPanel) return;
    outputPanel.body.textContent = data.output.slice(0, steps[index].outputCount ?? 0).join('');
    outputPanel.body.scrollTop = outputPanel.body.scrollHeight;
  });

  // moveBy steps into, over or out of a call, in direction. It also stops where a panic starts, so that
  // stepping over a call does not hide the cause.
  const moveBy = (move, direction) => {
    const {depth, goroutine} = steps[playback.index].frame, maxDepth = move == 'over' ? depth : depth - 1;
    const isPanicOrigin = step => direction > 0 && data.outcome == 'panicked' && step == steps[data.finalStep];
    const index = findStep(playback.index, direction, step => move == 'into' || isPanicOrigin(step) || step.frame.goroutine == goroutine && step.frame.depth <= maxDepth);
    playback.seekToStep(index >= 0 ? index : direction * lastIndex);
  };
  for (const [move, direction, key] of [['out', -1, 'Shift+↑'], ['over', -1, '↑'], ['into', -1, '←'], ['into', 1, '→'], ['over', 1, '↓'], ['out', 1, 'Shift+↓']]) {
    const button = appendButton(moveBar);
    Object.assign(button.dataset, {move, direction});
    button.textContent = move[0].toUpperCase() + move.slice(1);
    button.ariaLabel = `Step ${direction > 0 ? '' : 'back '}${move}`;
    button.title = `${button.ariaLabel} (${key})`;
    button.onclick = () => moveBy(move, direction);
  }

  const footer = appendElement(container, 'div', 'bp-footer');
  const outcome = appendElement(footer, 'div', 'bp-outcome'), conclusion = appendElement(outcome, 'span');
  outcome.dataset.outcome = data.outcome;
  const endButton = appendButton(outcome);
  endButton.textContent = data.outcome == 'panicked' ? 'Go to the panic' : 'Go to the end';
  endButton.onclick = () => playback.seekToStep(data.finalStep);
  appendText(footer, 'div', 'bp-note', 'Click a line to run to it. ').append(
    appendText(footer, 'span', 'bp-keys', 'Keys: → into, ↓ over, Shift+↓ out, ← and ↑ back, a line number and Enter. Escape releases the keyboard.'));

  let typedLine = '';
  captureKeyboard(container, root, (event, isNative) => {
    const {key, shiftKey} = event, line = typedLine;
    typedLine = /^\d$/.test(key) ? line + key : key == 'Shift' ? line : '';
    if (typedLine) caption.textContent = `Press Enter to run to line ${typedLine}.`;
    else if (key == 'Enter' && line) {
      event.preventDefault();
      runToLine(selectedFrame.file, +line, 1);
    } else if (key == 'ArrowDown' || key == 'ArrowUp') {
      event.preventDefault();
      moveBy(shiftKey ? 'out' : 'over', key == 'ArrowDown' ? 1 : -1);
    } else playback.handleKey(event, isNative);
  });
  playback.seekToStep(0);
});
