// Two short notes when it is my turn, if I have turned the sound on.
import { recall, remember } from "./memory.js";

let audio;

// A browser lets a page make sounds only once it has been pressed.
const wake = () => recall().sound && (audio ??= new AudioContext()).resume();
addEventListener("click", wake);

export async function toggleSound() {
  remember({ sound: !recall().sound });
  await wake();
  chime();
}

export function chime() {
  if (!recall().sound || audio?.state !== "running") return;
  [659, 880].forEach((frequency, place) => {
    const start = audio.currentTime + 0.14 * place;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}
