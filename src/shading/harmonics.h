// The real spherical harmonics of bands 0, 1, 2 and 4. A cosine lobe has nothing in band 3.

INLINED Float harmonic_toward(uint index, Vec3 d) {
    Vec3 s = d * d;
    Float sector = s.x - s.y;
    Float along_x = d.x * (s.x - 3.0f * s.y);
    Float along_y = d.y * (3.0f * s.x - s.y);
    // clang-format off
    switch (index) {
        case 0u: return Float(0.282095f);
        case 1u: return 0.488603f * d.x;
        case 2u: return 0.488603f * d.y;
        case 3u: return 0.488603f * d.z;
        case 4u: return 1.092548f * d.x * d.y;
        case 5u: return 1.092548f * d.y * d.z;
        case 6u: return 1.092548f * d.x * d.z;
        case 7u: return 0.315392f * (3.0f * s.z - 1.0f);
        case 8u: return 0.546274f * sector;
        case 9u: return 0.105786f * (s.z * (35.0f * s.z - 30.0f) + 3.0f);
        case 10u: return 0.669047f * d.x * d.z * (7.0f * s.z - 3.0f);
        case 11u: return 0.669047f * d.y * d.z * (7.0f * s.z - 3.0f);
        case 12u: return 0.473087f * sector * (7.0f * s.z - 1.0f);
        case 13u: return 0.946175f * d.x * d.y * (7.0f * s.z - 1.0f);
        case 14u: return 1.770131f * d.z * along_x;
        case 15u: return 1.770131f * d.z * along_y;
        case 16u: return 0.625836f * (d.x * along_x - d.y * along_y);
        default: return 2.503343f * d.x * d.y * sector;
    }
    // clang-format on
}

// What convolving with a cosine lobe leaves of it (Ramamoorthi and Hanrahan, "An Efficient Representation for
// Irradiance Environment Maps", 2001).
SHADING float harmonic_under_cosine(uint index) {
    return index == 0u ? 1.0f : index < 4u ? 2.0f / 3.0f : index < 9u ? 0.25f : -1.0f / 24.0f;
}
