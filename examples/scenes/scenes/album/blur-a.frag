void mainImage(out vec4 color, in vec2 at) { color = blurred(u_photoA, u_photoASize, at); }
