// Replaces each player's static frames with an interactive player. Lines are joined when this is
// embedded, so end every statement with a semicolon and give comments their own lines.
initFigures('.bp-player', (root, {head, delay, steps}) => {
  const lastIndex = steps.length - 1, getFrame = decodeFrames(steps.map(step => step.p));
  const container = appendElement(root, 'div', 'bp-live', {tabindex: 0, role: 'group', 'aria-label': 'Step player: arrow keys step, space plays'});
  const viewport = appendElement(container, 'div', 'bp-stage'), controlBar = appendElement(container, 'div', 'bp-controls');
  const caption = appendElement(container, 'div', 'bp-caption', {'aria-live': 'polite'}), counters = appendElement(container, 'div', 'bp-counters');
  const backButton = setIcon(appendButton(controlBar, 'bp-back'), 'Step back', 'M3 3h2v10H3zM13 3v10L6 8z');
  const nextButton = setIcon(appendButton(controlBar, 'bp-next'), 'Step forward', 'M11 3h2v10h-2zM3 3v10l7-5z');
  const playback = createPlayback(controlBar, lastIndex, delay, index => {
    viewport.innerHTML = head + getFrame(index) + '\x3c/svg>';
    viewport.querySelector('title').textContent = caption.textContent = steps[index].c;
    backButton.ariaDisabled = index == 0;
    nextButton.ariaDisabled = index == lastIndex;
    counters.replaceChildren();
    for (const {k, v} of steps[index].n || []) {
      const badge = appendElement(counters, 'span');
      badge.textContent = k + ' ';
      appendElement(badge, 'b').textContent = v;
    }
  });
  playback.playButton.after(nextButton);
  backButton.onclick = () => playback.seekToStep(playback.index - 1);
  nextButton.onclick = () => playback.seekToStep(playback.index + 1);
  // The SVG is replaced at each step, so the focus must be on its container.
  viewport.onclick = () => container.focus({preventScroll: true});
  captureKeyboard(container, root, playback.handleKey);
  playback.seekToStep(0);
  container.style.maxWidth = Math.max(440, viewport.firstChild.getAttribute('width')) + 'px';
});
