// Telling Safari what the page does with sound. An iPhone's silent switch mutes the default type of
// session, and "playback", which it does not mute, refuses the microphone.

const uses = { voice: false, microphone: false };

export function declareUse(use, on) {
  uses[use] = on;
  if (!navigator.audioSession) return;
  navigator.audioSession.type = uses.microphone ? "play-and-record" : uses.voice ? "playback" : "auto";
}
