const int PHOSPHOR_SUB = 0, PHOSPHOR_PUNCH = 1, PHOSPHOR_LOWMID = 2, PHOSPHOR_MID = 3,
PHOSPHOR_PRESENCE = 4, PHOSPHOR_HIGH = 5, PHOSPHOR_AIR = 6, PHOSPHOR_ALL = 7;
float phosphorBand(int b) { b = clamp(b, 0, 7); return iMusicBands[b / 4][b % 4]; }
float phosphorOnset(int b) { b = clamp(b, 0, 7); return iMusicOnsets[b / 4][b % 4]; }
float phosphorMusic(float x) {
float p = clamp(x, 0.0, 1.0) * 128.0 - 0.5;
int a = clamp(int(floor(p)), 0, 127), b = clamp(int(floor(p)) + 1, 0, 127);
return mix(iMusicSpectrum[a / 4][a % 4], iMusicSpectrum[b / 4][b % 4], smoothstep(0.0, 1.0, fract(p)));
}
float phosphorMusicRaw(float x) {
float p = clamp(x, 0.0, 1.0) * 128.0 - 0.5;
int a = clamp(int(floor(p)), 0, 127), b = clamp(int(floor(p)) + 1, 0, 127);
return mix(iMusicRaw[a / 4][a % 4], iMusicRaw[b / 4][b % 4], fract(p));
}
float phosphorMusicHit(float x) {
int i = clamp(int(x * 32.0), 0, 31);
return iMusicHits[i / 4][i % 4];
}
