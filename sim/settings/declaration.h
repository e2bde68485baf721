#pragma once

#include <map>
#include <string>

#include "sim/settings/field.h"

namespace lexigrow {

/// The step of the work that a setting changes. Variants that agree in a step's settings, and in
/// those of the steps that feed it, share its work.
enum Stage : unsigned {
  kGenerating = 1,   ///< synthetic speech and norms
  kReading = 2,      ///< how files become tokens
  kSelecting = 4,    ///< which transcripts are used
  kReplaying = 8,    ///< what a learner hears of them, and when
  kLearning = 16,    ///< how it learns
  kMeasuring = 32,   ///< what is computed from a checkpoint
  kFitting = 64,     ///< how norms become ages
  kMatching = 128,   ///< which word stands for an item
  kAnalysing = 256,  ///< how measures are compared with ages
  kResources = 512,  ///< changes no result
};

/// Any set of those.
using Stages = unsigned;
inline constexpr Stages kSpeechStages = kGenerating | kReading | kSelecting;
inline constexpr Stages kTrainingStages = kSpeechStages | kReplaying | kLearning;
inline constexpr Stages kResultStages = kResources - 1;

/// Settings by key, each as JSON text.
using Values = std::map<std::string, std::string>;

/// What must hold for a setting to have any effect.
struct Need {
  bool is_met = true;
  std::string what = {};
  /// Whether going on without it would run another experiment than the one asked for.
  bool is_essential = false;
};

/// A setting, bound to its variable. Parsing, checking, help, the manifest and the manual's table
/// all come from this.
struct Declaration {
  const char* key;
  Stage stage;
  field::Codec codec;
  const char* help;
  Need need = {};
  /// Its value in release 0.1.0, as JSON, where that is not the present default. A stored run that
  /// lacks the setting has this value, and a resumed run keeps its own.
  const char* first_released = nullptr;
};

}  // namespace lexigrow
