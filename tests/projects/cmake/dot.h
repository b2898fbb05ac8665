#pragma once

__attribute__((visibility("default"))) float dot(const float *a, const float *b);
