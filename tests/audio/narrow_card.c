/* An ALSA device that takes one rate and one channel count. It records silence and plays to nowhere. */
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <sys/timerfd.h>

typedef struct { snd_pcm_ioplug_t io; struct timespec began; int running; } card;

static int start(snd_pcm_ioplug_t *io) {
  card *c = io->private_data;
  c->running = 1;
  return clock_gettime(CLOCK_MONOTONIC, &c->began);
}

static int stop(snd_pcm_ioplug_t *io) { return ((card *)io->private_data)->running = 0; }

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *io) {
  card *c = io->private_data;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double seconds = now.tv_sec - c->began.tv_sec + (now.tv_nsec - c->began.tv_nsec) / 1e9;
  snd_pcm_uframes_t at = c->running ? seconds * io->rate : 0;
  snd_pcm_uframes_t most = io->appl_ptr + (io->stream == SND_PCM_STREAM_CAPTURE ? io->buffer_size - 1 : 0);
  return (at < most ? at : most) % io->buffer_size;
}

static snd_pcm_sframes_t transfer(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas,
                                  snd_pcm_uframes_t offset, snd_pcm_uframes_t size) {
  if (io->stream == SND_PCM_STREAM_CAPTURE) snd_pcm_areas_silence(areas, offset, io->channels, size, io->format);
  return size;
}

static int revents(snd_pcm_ioplug_t *io, struct pollfd *fds, unsigned count, unsigned short *events) {
  unsigned long long ticks;
  int ready = read(io->poll_fd, &ticks, sizeof ticks) > 0 && snd_pcm_avail_update(io->pcm) >= io->period_size;
  *events = !ready ? 0 : io->stream == SND_PCM_STREAM_CAPTURE ? POLLIN : POLLOUT;
  return 0;
}

static const snd_pcm_ioplug_callback_t callbacks = {
    .start = start, .stop = stop, .pointer = pointer, .transfer = transfer, .poll_revents = revents};

static long setting(snd_config_t *conf, const char *key) {
  snd_config_t *node;
  long value = 0;
  if (!snd_config_search(conf, key, &node)) snd_config_get_integer(node, &value);
  return value;
}

SND_PCM_PLUGIN_DEFINE_FUNC(narrow) {
  card *c = calloc(1, sizeof *c);
  struct itimerspec every = {{0, 5000000}, {0, 5000000}};
  unsigned access = SND_PCM_ACCESS_RW_INTERLEAVED, format = SND_PCM_FORMAT_S16_LE;
  unsigned rate = setting(conf, "rate"), channels = setting(conf, "channels");
  c->io = (snd_pcm_ioplug_t){.version = SND_PCM_IOPLUG_VERSION, .name = "narrow", .callback = &callbacks,
      .private_data = c, .poll_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK), .poll_events = POLLIN};
  timerfd_settime(c->io.poll_fd, 0, &every, NULL);
  int error = snd_pcm_ioplug_create(&c->io, name, stream, mode);
  if (error < 0) return error;
  snd_pcm_ioplug_set_param_list(&c->io, SND_PCM_IOPLUG_HW_ACCESS, 1, &access);
  snd_pcm_ioplug_set_param_list(&c->io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
  snd_pcm_ioplug_set_param_list(&c->io, SND_PCM_IOPLUG_HW_RATE, 1, &rate);
  snd_pcm_ioplug_set_param_list(&c->io, SND_PCM_IOPLUG_HW_CHANNELS, 1, &channels);
  snd_pcm_ioplug_set_param_minmax(&c->io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 128, 65536);
  snd_pcm_ioplug_set_param_minmax(&c->io, SND_PCM_IOPLUG_HW_PERIODS, 2, 64);
  *pcmp = c->io.pcm;
  return 0;
}
SND_PCM_PLUGIN_SYMBOL(narrow);
