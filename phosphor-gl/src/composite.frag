precision highp float;
precision highp sampler2D;

uniform sampler2D picture;
uniform sampler2D backdrop;
uniform vec4 area; // the target's left, bottom, width and height
uniform float fade;
out vec4 color;

void main() {
    vec2 at = gl_FragCoord.xy - area.xy;
#if STRETCHES
    vec4 drawn = texture(picture, at / area.zw);
#else
    vec4 drawn = texelFetch(picture, ivec2(at), 0);
#endif
#if OVER_BACKDROP
    drawn.rgb = mix(texture(backdrop, at / area.zw).rgb, drawn.rgb, drawn.a);
#endif
    color = vec4(drawn.rgb * fade, 1.0);
}
