// Frame decoding and playback controls, shared by players and steppers. Lines are joined when this
// is embedded, so end every statement with a semicolon and give comments their own lines.

// decodeFrames reverses FrameEncoder. It returns a function from a frame's index to its SVG elements.
const decodeFrames = frames => {
  const tokens = [], offsets = [0];
  for (const instructions of frames) {
    for (const instruction of instructions) {
      if (typeof instruction == 'string') tokens.push(instruction.replaceAll('{', '\x3c').replaceAll('}', '>'));
      else for (const token of tokens.slice(instruction[0], instruction[0] + instruction[1])) tokens.push(token);
    }
    offsets.push(tokens.length);
  }
  return index => tokens.slice(offsets[index], offsets[index + 1]).join('');
};

const appendElement = (parent, tag, className, attributes = {}) => {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  return element;
};

const appendButton = (parent, className) => appendElement(parent, 'button', className, {type: 'button'});

const setIcon = (button, name, path) => {
  button.title = button.ariaLabel = name;
  button.innerHTML = `\x3csvg viewBox="0 0 16 16">\x3cpath d="${path}"/>\x3c/svg>`;
  return button;
};

// createPlayback appends a play button, a slider and a step counter to controlBar. It calls
// renderStep(index) when the current step changes, and every delay milliseconds during playback.
const createPlayback = (controlBar, lastIndex, delay, renderStep) => {
  const playButton = appendButton(controlBar, 'bp-play');
  const slider = appendElement(controlBar, 'input', '', {type: 'range', min: 0, max: lastIndex, value: 0, 'aria-label': 'Step'});
  const stepLabel = appendElement(controlBar, 'span', 'bp-place');
  let timer = 0;
  const showStep = index => {
    slider.value = playback.index = Math.max(0, Math.min(lastIndex, index));
    stepLabel.textContent = `${playback.index + 1} / ${lastIndex + 1}`;
    renderStep(playback.index);
  };
  const pausePlayback = () => {
    clearInterval(timer);
    timer = 0;
    setIcon(playButton, 'Play', 'M4.5 2.5v11L14 8z');
  };
  const seekToStep = index => { pausePlayback(); showStep(index); };
  const togglePlayback = () => {
    if (timer) return pausePlayback();
    showStep(playback.index == lastIndex ? 0 : playback.index + 1);
    if (playback.index == lastIndex) return;
    setIcon(playButton, 'Pause', 'M4 3h3v10H4zM9 3h3v10H9z');
    timer = setInterval(() => { showStep(playback.index + 1); if (playback.index == lastIndex || !controlBar.isConnected) pausePlayback(); }, delay);
  };
  const handleKey = (event, isNative) => {
    const index = {ArrowLeft: playback.index - 1, ArrowRight: playback.index + 1, Home: 0, End: lastIndex}[event.key];
    if (index !== undefined) {
      event.preventDefault();
      seekToStep(index);
    } else if (event.key == ' ' && !isNative) togglePlayback();
  };
  const playback = {index: 0, playButton, seekToStep, handleKey};
  playButton.onclick = togglePlayback;
  slider.oninput = slider.onchange = () => seekToStep(+slider.value);
  return playback;
};

// initFigures calls init(root, data) for the figure that contains this script, or, in a host that
// does not set currentScript, for every figure that matches selector and is still static.
const initFigures = (selector, init) => {
  const enclosingFigure = document.currentScript?.closest(selector);
  for (const root of enclosingFigure ? [enclosingFigure] : document.querySelectorAll(selector)) {
    const source = root.querySelector('script[type="application/json"]');
    if (!source || root.querySelector('.bp-live')) continue;
    init(root, JSON.parse(source.textContent));
    root.querySelector('.bp-stills').remove();
  }
};
