// Announces check and mate, as the 1920 machine did by gramophone.

let audio: AudioContext | undefined;

export function announce(text: string, language: string): void {
  // A voice that is not local would send the text to a server.
  const voice = getVoices().find((candidate) => candidate.localService && candidate.lang.startsWith(language));
  playBell();
  if (voice) {
    // Android selects the voice by `lang`, and ignores `voice`.
    const voiceOptions = { voice, lang: voice.lang, rate: 0.85, pitch: 0.7 };
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), voiceOptions));
  }
}

/** Works on a device with no speech voice too. */
function playBell(): void {
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.12);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.8);
}

function getVoices(): SpeechSynthesisVoice[] {
  return "speechSynthesis" in window ? speechSynthesis.getVoices() : [];
}

// Browsers load their voices when first asked.
getVoices();
